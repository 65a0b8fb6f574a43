/* The event loop: tasks in order of arrival, where a timer arrives when it falls due. */
#include "event_loop.h"

void kont__event_loop_init(kont__event_loop *self, unsigned threads) {
    kont__condition_init(&self->changed);
    kont__mutex_init(&self->lock);
    self->wanted_threads = threads;
}

kont__event_loop *kont__event_loop_new(const kont_dispatcher_class *type, unsigned threads) {
    kont__event_loop *self =
        kont__dispatcher_new(KONT__EVENT_LOOP, sizeof *self, type, kont_null());
    if (KONT__OOM(!self)) {
        return NULL;
    }
    kont__event_loop_init(self, threads);
    return self;
}

static void event_loop_destroy(void *object) {
    kont__event_loop *self = object; /* Its tasks and timers would own it, so it has none. */
    kont__condition_destroy(&self->changed);
    kont__mutex_destroy(&self->lock);
}

/* The functions from here to `take` run under the lock. */

/* Never the same twice, so that equal delays end in the order in which they began. [DELAY-12] */
int64_t kont__event_loop_now(kont__event_loop *self) {
    int64_t nanos = kont__nanos();
    self->last_now = nanos > self->last_now ? nanos : self->last_now + 1;
    return self->last_now;
}

bool kont__event_loop_start_threads(kont__event_loop *self) {
    for (; self->threads < self->wanted_threads; self->threads++) {
        if (KONT__OOM(!kont__worker_start(self))) {
            return self->threads > 0;
        }
    }
    return true;
}

void kont__event_loop_remove_timer(kont__event_loop *self, kont_task *timer) {
    kont__timer_heap_remove(&self->timers, timer);
    timer->proxy.object.is_pending = false;
}

static void queue_due_timers(kont__event_loop *self) {
    int64_t time = self->timers ? kont__event_loop_now(self) : 0;
    while (self->timers && self->timers->alarms[0].deadline <= time) {
        kont_task *timer = self->timers->alarms[0].timer;
        kont__event_loop_remove_timer(self, timer);
        kont__task_queue_push(&self->tasks, timer);
    }
}

/* Whether the caller is to wake a thread for a task. One at a time is woken, and that wakes the
 * next if it leaves a task behind. Mostly the thread that gave a task is free again before then. */
static bool claim_a_wake_up(kont__event_loop *self) {
    bool is_due = self->idle_threads > 0 && !self->is_waking;
    self->is_waking |= is_due;
    return is_due;
}

/* While another thread works, polling would only take its tasks to another processor. */
static void wait_for_work(kont__event_loop *self) {
    self->idle_threads++;
    if (self->timers) {
        kont__condition_wait_until(&self->changed, &self->lock, self->timers->alarms[0].deadline);
    } else if (self->idle_threads < self->threads) {
        kont__condition_sleep(&self->changed, &self->lock);
    } else {
        kont__condition_wait(&self->changed, &self->lock);
    }
    self->idle_threads--;
    self->is_waking = false;
}

/* A retired loop ends only when it is empty. [DISPATCH-19, DISPATCH-20] [DELAY-10] */
static kont_task *take(kont__event_loop *self, const atomic_bool *done) {
    while (true) {
        queue_due_timers(self);
        kont_task *task = kont__task_queue_pop(&self->tasks);
        if (self->tasks.first && claim_a_wake_up(self)) {
            kont__condition_signal(&self->changed);
        }
        if (task || *done || (self->retired && !self->timers)) {
            return task;
        }
        wait_for_work(self);
    }
}

kont_task *kont__event_loop_take(kont__event_loop *self, const atomic_bool *done) {
    if (self->own_tasks.first) {
        return kont__task_queue_pop(&self->own_tasks);
    }
    kont__mutex_lock(&self->lock);
    kont_task *task = take(self, done);
    if (self->wanted_threads == 0) { /* This one is its only thread. */
        self->own_tasks = self->tasks;
        self->tasks.first = NULL;
        kont__event_loop_exempt(self, self->timers ? NULL : kont_current_thread());
    }
    kont__mutex_unlock(&self->lock);
    return task;
}

void kont__event_loop_work(kont__event_loop *self, const atomic_bool *done) {
    kont__mutex_lock(&self->lock);
    for (kont_task *task; (task = take(self, done));) {
        kont__mutex_unlock(&self->lock);
        kont__uncaught(kont_task_run(task));
        kont__mutex_lock(&self->lock);
    }
    self->threads--;
    kont__mutex_unlock(&self->lock);
}

void kont__event_loop_wake(kont__event_loop *self) {
    kont__mutex_lock(&self->lock);
    kont__condition_broadcast(&self->changed);
    kont__mutex_unlock(&self->lock);
}

/* [DISPATCH-32] [DELAY-14] */
void kont__event_loop_abandon(kont__event_loop *self) {
    kont__mutex_lock(&self->lock);
    kont__task_queue left = self->tasks;
    self->tasks.first = NULL;
    kont__event_loop_exempt(self, NULL);
    self->retired = true;
    self->wanted_threads = 1;
    bool served = !self->timers || kont__event_loop_start_threads(self);
    kont__mutex_unlock(&self->lock);
    if (KONT__OOM(!served)) {
        kont__uncaught(kont_out_of_memory());
    }
    kont__run_all(&self->own_tasks);
    kont__run_all(&left);
}

__attribute__((noinline)) static kont_exception *dispatch_under_lock(kont__event_loop *self,
                                                                     kont_task *task) {

    kont__mutex_lock(&self->lock);
    if (KONT__OOM(!kont__event_loop_start_threads(self))) {
        kont__mutex_unlock(&self->lock);
        return kont_out_of_memory();
    }
    queue_due_timers(self); /* A task must not overtake a timer that is overdue. [DELAY-13] */
    kont__task_queue_push(&self->tasks, task);
    kont__event_loop_exempt(self, NULL);
    if (claim_a_wake_up(self)) {
        kont_retain(self); /* The task may be the last that holds it. */
        kont__condition_unlock_and_signal(&self->changed, &self->lock);
        kont_release(self);
    } else {
        kont__mutex_unlock(&self->lock);
    }
    return NULL;
}

kont_exception *kont__event_loop_dispatch(kont_context *loop, kont_context *context,
                                          kont_task *task) {
    (void)context;
    kont__event_loop *self = (kont__event_loop *)loop;
    if (self->needs_no_lock != kont_current_thread()) {
        return dispatch_under_lock(self, task);
    }
    kont__task_queue_push(&self->own_tasks, task);
    return NULL;
}

KONT__AT_LOAD static void define_event_loop(void) {
    kont__destroy_methods[KONT__EVENT_LOOP] = event_loop_destroy;
}

/* The event loop: tasks in order of arrival, where a timer arrives when it falls due. */
#include "event_loop.h"

static const int64_t nanos_per_milli = 1000000;
static const int64_t max_millis = INT64_MAX / 2 / 1000000; /* 146 years: no sum overflows */

void kont__event_loop_init(kont__event_loop *self, unsigned threads) {
    kont__condition_init(&self->changed);
    pthread_mutex_init(&self->lock, NULL);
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

void kont__event_loop_destroy(void *object) {
    kont__event_loop *self = object; /* Its tasks and timers would own it, so it has none. */
    kont__condition_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

/* The static functions from here to `take` run under the lock. */

/* Never the same twice, so that equal delays end in the order in which they began. [DELAY-12] */
static int64_t now(kont__event_loop *self) {
    int64_t nanos = kont__nanos();
    self->last_now = nanos > self->last_now ? nanos : self->last_now + 1;
    return self->last_now;
}

/* Returns false if it needs a thread and has none. */
static bool start_threads(kont__event_loop *self) {
    for (; self->threads < self->wanted_threads; self->threads++) {
        if (KONT__OOM(!kont__thread_start(self))) {
            return self->threads > 0;
        }
    }
    return true;
}

static void remove_timer(kont__event_loop *self, kont_task *timer) {
    kont__timer_heap_remove(&self->timers, timer);
    timer->proxy.object.state = false;
}

static void queue_due_timers(kont__event_loop *self) {
    int64_t time = self->timers ? now(self) : 0;
    while (self->timers && self->timers->alarms[0].deadline <= time) {
        kont_task *timer = self->timers->alarms[0].timer;
        remove_timer(self, timer);
        kont__task_queue_push(&self->tasks, timer);
    }
}

/* A retired loop ends only when it is empty. [DISPATCH-19, DISPATCH-20] [DELAY-10] */
static kont_task *take(kont__event_loop *self, const atomic_bool *done) {
    while (true) {
        queue_due_timers(self);
        kont_task *task = kont__task_queue_pop(&self->tasks);
        if (task || *done || (self->retired && !self->timers)) {
            return task;
        }
        if (self->timers) {
            kont__condition_wait_until(&self->changed, &self->lock,
                                       self->timers->alarms[0].deadline);
        } else {
            kont__condition_wait(&self->changed, &self->lock);
        }
    }
}

kont_task *kont__event_loop_take(kont__event_loop *self, const atomic_bool *done) {
    pthread_mutex_lock(&self->lock);
    kont_task *task = take(self, done);
    pthread_mutex_unlock(&self->lock);
    return task;
}

void kont__event_loop_work(kont__event_loop *self, const atomic_bool *done) {
    pthread_mutex_lock(&self->lock);
    for (kont_task *task; (task = take(self, done));) {
        pthread_mutex_unlock(&self->lock);
        kont__uncaught(kont_task_run(task));
        pthread_mutex_lock(&self->lock);
    }
    self->threads--;
    pthread_mutex_unlock(&self->lock);
}

void kont__event_loop_wake(kont__event_loop *self) {
    pthread_mutex_lock(&self->lock);
    kont__condition_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

void kont__run_all(kont__task_queue *queue) {
    for (kont_task *task; (task = kont__task_queue_pop(queue));) {
        kont__uncaught(kont_task_run(task));
    }
}

/* [DISPATCH-32] [DELAY-14] */
void kont__event_loop_abandon(kont__event_loop *self) {
    pthread_mutex_lock(&self->lock);
    kont__task_queue left = self->tasks;
    self->tasks.first = NULL;
    self->retired = true;
    self->wanted_threads = 1;
    bool served = !self->timers || start_threads(self);
    pthread_mutex_unlock(&self->lock);
    if (KONT__OOM(!served)) {
        kont__uncaught(kont_out_of_memory());
    }
    kont__run_all(&left);
}

kont_exception *kont__event_loop_dispatch(kont_context *loop, kont_context *context,
                                          kont_task *task) {
    (void)context;
    kont__event_loop *self = (kont__event_loop *)loop;
    pthread_mutex_lock(&self->lock);
    if (KONT__OOM(!start_threads(self))) {
        pthread_mutex_unlock(&self->lock);
        return kont_out_of_memory();
    }
    queue_due_timers(self); /* A task must not overtake a timer that is overdue. [DELAY-13] */
    kont__task_queue_push(&self->tasks, task);
    kont__condition_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* [DELAY-5] */
static kont_exception *dispose_timer(kont_value data, kont_exception *cause) {
    (void)cause;
    kont_task *timer = kont_as_object(data);
    kont__event_loop *self = (kont__event_loop *)timer->proxy.object.context;
    pthread_mutex_lock(&self->lock);
    bool pending = timer->proxy.object.state;
    if (pending) {
        remove_timer(self, timer);
    }
    if (self->retired) { /* Its thread may have been waiting only for this one. */
        kont__condition_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    if (pending) {
        kont_release(timer);
    }
    return NULL;
}

/* Sets a timer, which takes `target` unless this throws, and stores how to dispose of it.
 * [DELAY-7] */
static kont_exception *schedule(kont_context *loop, int64_t millis, void *target,
                                kont_handler *dispose) {
    kont__event_loop *self = (kont__event_loop *)loop;
    kont_task *timer = kont__new(KONT__TIMER, sizeof *timer);
    pthread_mutex_lock(&self->lock);
    if (KONT__OOM(!timer || !start_threads(self) || !kont__timer_heap_reserve(&self->timers))) {
        pthread_mutex_unlock(&self->lock);
        kont_release(timer);
        return kont_out_of_memory();
    }
    timer->proxy.object.context = kont_retain(loop);
    timer->proxy.object.state = true;
    timer->proxy.target = target;
    int64_t deadline = now(self) + (millis < max_millis ? millis : max_millis) * nanos_per_milli;
    *dispose = (kont_handler){dispose_timer, kont_object(kont_retain(timer))};
    kont__timer_heap_add(self->timers, (kont__alarm){deadline, timer});
    if (timer->heap_index == 0) {
        kont__condition_signal(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* Any dispatcher but this loop gets a task. [DELAY-8, DELAY-9] */
kont_exception *kont__timer_run(kont_task *task) {
    /* The target owns its timer in turn, to dispose of it, so the timer lets go. [LIFETIME-11] */
    void *target = task->proxy.target;
    task->proxy.target = NULL;
    kont_exception *thrown = kont__type_of(target) == KONT__CANCELLABLE
                                 ? kont_resume_undispatched(target, task->proxy.object.context,
                                                            kont_success(kont_unit()))
                                 : kont_task_run(target);
    kont_release(task);
    return thrown;
}

static kont_exception *resume_after_delay(kont_context *loop, int64_t millis,
                                          kont_continuation *continuation) {
    kont_handler dispose = {.run = NULL};
    kont_exception *thrown = schedule(loop, millis, kont_retain(continuation), &dispose);
    if (KONT__OOM(thrown)) {
        kont_release(continuation);
        return thrown;
    }
    thrown = kont_invoke_on_cancellation(continuation, dispose);
    kont_value_release(dispose.data);
    return thrown;
}

/* The block that is to be cancelled may be holding the loop's own thread.
 * [TIMEOUT-15, TIMEOUT-16] */
static kont_exception *invoke_on_timeout(kont_context *loop, int64_t millis, kont_context *context,
                                         kont_task *task, kont_handler *dispose) {
    (void)loop;
    (void)context;
    return schedule(kont__timer_thread(), millis, task, dispose);
}

const kont_dispatcher_class kont__loop_class = {
    .dispatch = kont__event_loop_dispatch,
    .schedule_resume_after_delay = resume_after_delay,
    .invoke_on_timeout = invoke_on_timeout,
};

/* The runtime's threads, which are all joined in the end. One that ends by itself joins the one
 * that did so before it, so at most one stack is left mapped. */
#include "../platform/thread.h"
#include "thread_loop.h"

typedef struct worker {
    kont__object object;
    kont__event_loop *loop; /* owned */
    kont__thread thread;
    struct worker *next;
    struct worker **link; /* what points to it in its list */
} worker;

static kont__mutex workers_lock =
    KONT__MUTEX_INITIALIZER; /* guards the lists; after a loop's lock */
static worker *working;
static worker *ended;  /* and not yet joined */
static worker *asleep; /* ended by kont_shutdown, while its loop had timers */
static atomic_bool shutting_down;
static _Thread_local bool is_worker;

/* Under the lock, as is the next, unless kont_shutdown has the list to itself. */
static void list_worker(worker *self, worker **list) {
    self->link = list;
    self->next = *list;
    *list = self;
    if (self->next) {
        self->next->link = &self->next;
    }
}

/* Gives `self`, which may be NULL. */
static worker *unlist_worker(worker *self) {
    if (self) {
        *self->link = self->next;
        if (self->next) {
            self->next->link = self->link;
        }
    }
    return self;
}

static worker *pop_worker(worker **list) {
    kont__mutex_lock(&workers_lock);
    worker *self = unlist_worker(*list);
    kont__mutex_unlock(&workers_lock);
    return self;
}

static void forget(worker *self) {
    kont_release(self->loop);
    kont__free(&self->object);
}

static void *work(void *data) {
    worker *self = data;
    is_worker = true;
    if ((kont_context *)self->loop == kont__timer_thread()) {
        kont__thread_loop_adopt(self->loop);
    }
    kont__event_loop_work(self->loop, &shutting_down);

    worker *previous = NULL;
    kont__mutex_lock(&workers_lock);
    if (!shutting_down) {
        previous = unlist_worker(ended);
        list_worker(unlist_worker(self), &ended);
    }
    kont__mutex_unlock(&workers_lock);
    if (previous) {
        kont__thread_join(previous->thread);
        forget(previous);
    }
    return NULL;
}

bool kont__worker_start(kont__event_loop *loop) {
    worker *self = kont__new(KONT__RECORD, sizeof *self);
    if (KONT__OOM(!self)) {
        return false;
    }
    self->loop = kont_retain(loop);
    kont__mutex_lock(&workers_lock);
    if (KONT__OOM(!kont__thread_start(&self->thread, work, self))) {
        kont__mutex_unlock(&workers_lock);
        forget(self);
        return false;
    }
    list_worker(self, &working);
    kont__mutex_unlock(&workers_lock);
    return true;
}

static void wake_timers(void) {
    kont__wake_timers = (kont__wake_fn *)NULL;
    for (worker *self; (self = pop_worker(&asleep));) {
        kont__mutex_lock(&self->loop->lock);
        bool served = !self->loop->timers || kont__event_loop_start_threads(self->loop);
        kont__mutex_unlock(&self->loop->lock);
        forget(self);
        if (KONT__OOM(!served)) {
            kont__uncaught(kont_out_of_memory());
        }
    }
}

/* Once all threads are joined: keeps the loops that still have timers, to wake them later. */
static void forget_those_without_timers(void) {
    for (worker *self = asleep, *next; self; self = next) {
        next = self->next;
        if (!self->loop->timers) {
            forget(unlist_worker(self));
        }
    }
}

/* A thread's last tasks may start others. */
static void join_workers(void) {
    for (worker *self; (self = pop_worker(&working)) || (self = pop_worker(&ended));) {
        kont__event_loop_wake(self->loop);
        kont__thread_join(self->thread);
        list_worker(self, &asleep);
    }
}

void kont_shutdown(void) {
    KONT__CHECK(!is_worker, "it was called on a thread of the runtime");
    kont__wake_timers = (kont__wake_fn *)NULL;
    shutting_down = true;
    do {
        join_workers();
    } while (kont__cancel_abandoned());
    forget_those_without_timers();
    shutting_down = false;
    kont__wake_timers = asleep ? wake_timers : NULL;
    kont__flush_spare_blocks();
}

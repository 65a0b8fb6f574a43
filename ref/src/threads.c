/* The runtime's threads, which are all joined in the end. */
#include "event_loop.h"

typedef struct worker {
    kont__object object;
    kont__event_loop *loop; /* owned */
    pthread_t thread;
    atomic_bool finished;
    struct worker *next;
} worker;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the list; after a loop's lock */
static worker *workers;
static atomic_bool shutting_down;

static void *work(void *data) {
    worker *self = data;
    kont__event_loop_work(self->loop, &shutting_down);
    self->finished = true;
    return NULL;
}

static void join(worker *self) {
    pthread_join(self->thread, NULL);
    kont_release(self->loop);
    kont__free(&self->object);
}

/* Under the lock. */
static void join_finished(void) {
    for (worker **link = &workers; *link;) {
        worker *self = *link;
        if (self->finished) {
            *link = self->next;
            join(self);
        } else {
            link = &self->next;
        }
    }
}

bool kont__thread_start(kont__event_loop *loop) {
    worker *self = kont__new(KONT__RECORD, sizeof *self);
    if (KONT__OOM(!self)) {
        return false;
    }
    self->loop = loop;
    pthread_mutex_lock(&lock);
    join_finished();
    if (KONT__OOM(pthread_create(&self->thread, NULL, work, self) != 0)) {
        pthread_mutex_unlock(&lock);
        kont__free(&self->object);
        return false;
    }
    kont_retain(loop);
    self->next = workers;
    workers = self;
    pthread_mutex_unlock(&lock);
    return true;
}

static worker *pop_worker(void) {
    pthread_mutex_lock(&lock);
    worker *self = workers;
    if (self) {
        workers = self->next;
    }
    pthread_mutex_unlock(&lock);
    return self;
}

void kont_shutdown(void) {
    shutting_down = true;
    for (worker *self; (self = pop_worker());) { /* Its last tasks may start others. */
        kont__event_loop_wake(self->loop);
        join(self);
    }
    shutting_down = false;
    kont__flush_spare_blocks();
}

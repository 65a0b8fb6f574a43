/* The runtime's threads, which are all joined in the end. */
#include "thread_loop.h"

typedef struct worker {
    kont__object object;
    kont__event_loop *loop; /* owned */
    pthread_t thread;
    struct worker *next;
} worker;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the list; after a loop's lock */
static worker *workers;
static atomic_bool shutting_down;

static void *work(void *data) {
    worker *self = data;
    if ((kont_context *)self->loop == kont__timer_thread()) {
        kont__thread_loop_adopt(self->loop);
    }
    kont__event_loop_work(self->loop, &shutting_down);
    return NULL;
}

static void forget(worker *self) {
    kont_release(self->loop);
    kont__free(&self->object);
}

/* Under the lock, so it waits for none: a thread-local destructor may yet dispatch. */
static void join_finished(void) {
    for (worker **link = &workers; *link;) {
        worker *self = *link;
        if (pthread_tryjoin_np(self->thread, NULL) == 0) {
            *link = self->next;
            forget(self);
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
        pthread_join(self->thread, NULL);
        forget(self);
    }
    shutting_down = false;
    kont__flush_spare_blocks();
}

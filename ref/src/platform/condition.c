/* Waking a thread takes ten times as long as a whole withContext, and the answer to a task often
 * comes at once. So a wait with no deadline polls for a moment before it sleeps. Where that is in
 * vain, as when both threads share a processor, the next waits go straight to sleep. */
#include "condition.h"

#include <stdbool.h>
#include <time.h>

enum {
    NANOS_PER_SECOND = 1000000000,
    POLL_NANOS = 50000, /* enough for the other thread to wake up first */
    POLLS_SKIPPED_AFTER_A_MISS = 64
};

int64_t kont__nanos(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * NANOS_PER_SECOND + time.tv_nsec;
}

void kont__condition_init(kont__condition *self) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&self->sleepers, &attributes);
    pthread_condattr_destroy(&attributes);
}

void kont__condition_destroy(kont__condition *self) {
    pthread_cond_destroy(&self->sleepers);
}

static unsigned signals(kont__condition *self) {
    return atomic_load_explicit(&self->signals, memory_order_relaxed);
}

void kont__condition_signal(kont__condition *self) {
    pthread_cond_signal(&self->sleepers);
    atomic_store_explicit(&self->signals, signals(self) + 1, memory_order_relaxed);
}

void kont__condition_broadcast(kont__condition *self) {
    pthread_cond_broadcast(&self->sleepers);
    atomic_store_explicit(&self->signals, signals(self) + 1, memory_order_relaxed);
}

void kont__condition_unlock_and_signal(kont__condition *self, kont__mutex *mutex) {
    atomic_store_explicit(&self->signals, signals(self) + 1, memory_order_relaxed);
    kont__mutex_unlock(mutex);
    pthread_cond_signal(&self->sleepers);
}

/* Lets go of the mutex for a moment, and returns whether a signal came meanwhile. */
static bool poll_for_signal(kont__condition *self, kont__mutex *mutex) {
    unsigned before = signals(self);
    kont__mutex_unlock(mutex);
    for (int64_t until = kont__nanos() + POLL_NANOS; kont__nanos() < until;) {
        if (signals(self) != before && pthread_mutex_trylock(mutex) == 0) {
            return true;
        }
    }
    kont__mutex_lock(mutex);
    self->polls_to_skip = POLLS_SKIPPED_AFTER_A_MISS;
    return signals(self) != before;
}

void kont__condition_sleep(kont__condition *self, kont__mutex *mutex) {
    pthread_cond_wait(&self->sleepers, mutex);
}

void kont__condition_wait(kont__condition *self, kont__mutex *mutex) {
    if (self->polls_to_skip > 0) {
        self->polls_to_skip--;
    } else if (poll_for_signal(self, mutex)) {
        return;
    }
    pthread_cond_wait(&self->sleepers, mutex);
}

void kont__condition_wait_until(kont__condition *self, kont__mutex *mutex, int64_t deadline) {
    struct timespec until = {deadline / NANOS_PER_SECOND, deadline % NANOS_PER_SECOND};
    pthread_cond_timedwait(&self->sleepers, mutex, &until);
}

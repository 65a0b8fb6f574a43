/* A condition variable on the monotonic clock. Each call but the first two needs its mutex held. */
#ifndef KONT__CONDITION_H
#define KONT__CONDITION_H

#include "lock.h"

#include <stdatomic.h>
#include <stdint.h>

typedef struct kont__condition {
    pthread_cond_t sleepers;
    atomic_uint signals; /* how many so far; a waiter that polls reads it without the mutex */
    unsigned polls_to_skip;
} kont__condition;

void kont__condition_init(kont__condition *self);
void kont__condition_destroy(kont__condition *self);

void kont__condition_signal(kont__condition *self);
void kont__condition_broadcast(kont__condition *self);

/* The thread that this wakes does not find the mutex held, and so need not sleep again. */
void kont__condition_unlock_and_signal(kont__condition *self, kont__mutex *mutex);

/* Each may return early. Only the second polls before it sleeps. */
void kont__condition_sleep(kont__condition *self, kont__mutex *mutex);
void kont__condition_wait(kont__condition *self, kont__mutex *mutex);
void kont__condition_wait_until(kont__condition *self, kont__mutex *mutex, int64_t deadline);

/* The monotonic clock, in nanoseconds. */
int64_t kont__nanos(void);

#endif

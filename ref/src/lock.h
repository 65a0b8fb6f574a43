/* A lock of one byte, for jobs and cancellable continuations, of which there may be millions.
 * No code of the user's ever runs under one. */
#ifndef KONT__LOCK_H
#define KONT__LOCK_H

#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef atomic_bool kont__lock;

static inline void kont__acquire(kont__lock *lock) {
    while (atomic_exchange_explicit(lock, true, memory_order_acquire)) {
        sched_yield();
    }
}

static inline void kont__unlock(kont__lock *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}

#endif

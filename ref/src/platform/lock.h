/* The two kinds of lock. No code of the user's ever runs under either. */
#ifndef KONT__LOCK_H
#define KONT__LOCK_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* One byte, for jobs and cancellable continuations, of which there may be millions. */
typedef atomic_bool kont__spin_lock;

static inline bool kont__try_lock(kont__spin_lock *lock) {
    return !atomic_exchange_explicit(lock, true, memory_order_acquire);
}

__attribute__((cold, noinline)) void kont__wait_for_lock(kont__spin_lock *lock);

static inline void kont__lock(kont__spin_lock *lock) {
    if (!kont__try_lock(lock)) {
        kont__wait_for_lock(lock);
    }
}

static inline void kont__unlock(kont__spin_lock *lock) {
    atomic_store_explicit(lock, false, memory_order_release);
}

typedef pthread_mutex_t kont__mutex;

#define KONT__MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define kont__mutex_init(mutex) pthread_mutex_init(mutex, NULL)
#define kont__mutex_destroy(mutex) pthread_mutex_destroy(mutex)
#define kont__mutex_lock(mutex) pthread_mutex_lock(mutex)
#define kont__mutex_unlock(mutex) pthread_mutex_unlock(mutex)

#endif

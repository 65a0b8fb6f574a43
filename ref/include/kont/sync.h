/* Mutex and Semaphore. Both are fair, and a waiter that is cancelled loses no permit. Since 1.1.
 *
 * Either owns its waiters, and they own it, until their waits end. */
#ifndef KONT_SYNC_H
#define KONT_SYNC_H

#include <kont/start.h>

typedef struct kont_mutex kont_mutex;
typedef struct kont_semaphore kont_semaphore;

/* Mutex(locked). An `owner` below is any value, compared by identity, or null for none. */
KONT_API kont_mutex *kont_mutex_new(bool locked);

/* lock, a suspend function, and tryLock. Each throws IllegalStateException if `owner` holds it. */
KONT_API kont_result kont_mutex_lock(kont_mutex *mutex, kont_value owner, kont_continuation *caller)
    KONT__NONNULL(1, 3);
KONT_API kont_exception *kont_mutex_try_lock(kont_mutex *mutex, kont_value owner, bool *locked)
    KONT__NONNULL(1, 3);

/* unlock: IllegalStateException unless it is locked, and by `owner` if that is not null. */
KONT_API kont_exception *kont_mutex_unlock(kont_mutex *mutex, kont_value owner) KONT__NONNULL(1);

KONT_API bool kont_mutex_is_locked(kont_mutex *mutex) KONT__NONNULL(1);
KONT_API bool kont_mutex_holds_lock(kont_mutex *mutex, kont_value owner) KONT__NONNULL(1);

/* withLock, a suspend function. `action` has arity 0. */
KONT_API kont_result kont_mutex_with_lock(kont_mutex *mutex, kont_value owner,
                                          kont_function *action, kont_continuation *caller)
    KONT__NONNULL(1, 3, 4);

/* Semaphore(permits, acquiredPermits): stores a new one, or NULL if it throws. */
KONT_API kont_exception *kont_semaphore_new(int permits, int acquired, kont_semaphore **semaphore)
    KONT__NONNULL(3);

/* acquire, a suspend function, and tryAcquire. */
KONT_API kont_result kont_semaphore_acquire(kont_semaphore *semaphore, kont_continuation *caller)
    KONT__NONNULL(1, 2);
KONT_API bool kont_semaphore_try_acquire(kont_semaphore *semaphore) KONT__NONNULL(1);

/* release: IllegalStateException if no permit is out. */
KONT_API kont_exception *kont_semaphore_release(kont_semaphore *semaphore) KONT__NONNULL(1);

KONT_API int kont_semaphore_available_permits(kont_semaphore *semaphore) KONT__NONNULL(1);

/* withPermit, a suspend function. `action` has arity 0. */
KONT_API kont_result kont_semaphore_with_permit(kont_semaphore *semaphore, kont_function *action,
                                                kont_continuation *caller) KONT__NONNULL(1, 2, 3);

#endif

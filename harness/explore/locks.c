/* Locks, conditions and semaphores, of POSIX and of C11. The C library keeps each one's state, and
 * is asked only what it can answer at once. Where it would wait, the scheduler does. */
#include "explore.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <semaphore.h>
#include <threads.h>

enum {
    GLIBC_ROBUST = 16, /* in the kind of a mutex */
    MOST_STREAMS = 64
};

/* Gives EBUSY where the caller would wait. One that `waits` may be told why it must not. */
typedef int attempt(void *lock, bool waits);

/* What each thread waits for. */
static struct {
    attempt *how;
    void *lock;
} wanted[MOST_THREADS];

static void step(int access, const void *address, size_t size, void *pc) {
    if (!explore_is_hosts(pc))
        explore_step(SYNCHRONIZES | access, address, size, pc);
}

/* Of a wait until LONG_AGO. The kernel refuses that time for a mutex that inherits priority. */
static int busy_if_late(int error) {
    return error == ETIMEDOUT || error == EINVAL ? EBUSY : error;
}

static bool is_robust(const pthread_mutex_t *mutex) {
    return mutex->__data.__kind & GLIBC_ROBUST;
}

static int try_mutex(void *lock, bool waits) {
    pthread_mutex_t *mutex = lock;
    int error = REAL(pthread_mutex_trylock)(mutex);
    if (error != EBUSY)
        return error;
    /* An owner that has left the scheduler is about to die, and then the kernel hands it on. */
    if (is_robust(mutex) && !explore_is_alive(mutex->__data.__lock & FUTEX_TID_MASK))
        return REAL(pthread_mutex_lock)(mutex);
    return waits ? busy_if_late(REAL(pthread_mutex_timedlock)(mutex, LONG_AGO)) : error;
}

static int try_write(void *lock, bool waits) {
    int error = REAL(pthread_rwlock_trywrlock)(lock);
    return error == EBUSY && waits ? busy_if_late(REAL(pthread_rwlock_timedwrlock)(lock, LONG_AGO))
                                   : error;
}

static bool is_kept_for_a_writer(const pthread_rwlock_t *lock) {
    if (lock->__data.__flags == PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP)
        for (size_t i = 0; i < MOST_THREADS; i++)
            if (wanted[i].lock == lock && wanted[i].how == try_write)
                return true;
    return false;
}

static int try_read(void *lock, bool waits) {
    int error = REAL(pthread_rwlock_tryrdlock)(lock);
    if (!error && is_kept_for_a_writer(lock)) {
        REAL(pthread_rwlock_unlock)(lock);
        return EBUSY;
    }
    return error == EBUSY && waits ? busy_if_late(REAL(pthread_rwlock_timedrdlock)(lock, LONG_AGO))
                                   : error;
}

static int try_spin(void *lock, bool waits) {
    (void)waits;
    return REAL(pthread_spin_trylock)(lock);
}

static int try_semaphore(void *lock, bool waits) {
    (void)waits;
    int before = errno, error = REAL(sem_trywait)(lock) == 0 ? 0 : EBUSY;
    errno = before;
    return error;
}

/*
 * Only a thread that may give up, or that may share the lock, can tell when it is released. So to
 * take a lock counts as a write to its first byte, to release it as a read of its second, and to
 * try or share as a write to both.
 */
static int keep_trying(attempt *how, void *lock, int64_t deadline, void *pc) {
    for (;;) {
        step(WRITES, lock, deadline == NEVER && how != try_read ? 1 : 2, pc);
        if (how == try_mutex && is_robust(lock))
            step(READS, &explore_lives, 1, pc);
        int error = how(lock, deadline != AT_ONCE);
        if (error != EBUSY || deadline == AT_ONCE)
            return error;
        if (deadline == INVALID)
            return EINVAL;
        if (explore_self >= 0) {
            wanted[explore_self].how = how;
            wanted[explore_self].lock = lock;
        }
        if (!explore_wait(lock, deadline, "waits for a lock", pc))
            return ETIMEDOUT;
    }
}

static int acquire(attempt *how, void *lock, int64_t deadline, void *pc) {
    if (deadline == INVALID && how != try_mutex) /* A mutex that is free ignores it. */
        return EINVAL;
    int error = keep_trying(how, lock, deadline, pc);
    if (explore_self >= 0)
        wanted[explore_self].how = NULL;
    if (error == ETIMEDOUT && how == try_write) /* It may have held readers back. */
        explore_wake(lock, INT_MAX);
    return error;
}

void explore_abandon_locks(void) {
    for (size_t i = 0; i < MOST_THREADS; i++)
        if (wanted[i].how == try_mutex && is_robust(wanted[i].lock))
            explore_wake(wanted[i].lock, INT_MAX);
}

static void release(void *lock, void *pc) {
    step(READS, (char *)lock + 1, 1, pc);
    if (!explore_is_hosts(pc))
        explore_order(lock);
    explore_wake(lock, INT_MAX);
}

static int with_errno(int error) {
    if (error)
        errno = error == EBUSY ? EAGAIN : error;
    return error ? -1 : 0;
}

static int as_c11(int error) {
    return !error               ? thrd_success
           : error == EBUSY     ? thrd_busy
           : error == ETIMEDOUT ? thrd_timedout
                                : thrd_error;
}

#define TAKING(result, how, waits, tries, timed)                                                   \
    REPLACE(int, waits, void *lock) {                                                              \
        return result(acquire(how, lock, NEVER, CALLER));                                          \
    }                                                                                              \
    REPLACE(int, tries, void *lock) {                                                              \
        return result(acquire(how, lock, AT_ONCE, CALLER));                                        \
    }                                                                                              \
    REPLACE(int, timed, void *lock, const struct timespec *until) {                                \
        return result(acquire(how, lock, explore_deadline(until), CALLER));                        \
    }
#define CLOCKED(result, how, name)                                                                 \
    REPLACE(int, name, void *lock, clockid_t clock, const struct timespec *until) {                \
        if (!explore_can_wait_on(clock))                                                           \
            return result(EINVAL);                                                                 \
        return result(acquire(how, lock, explore_deadline(until), CALLER));                        \
    }
#define RELEASING(result, name, real)                                                              \
    REPLACE(int, name, void *lock) {                                                               \
        release(lock, CALLER);                                                                     \
        return result(REAL(real)(lock));                                                           \
    }
TAKING(, try_mutex, pthread_mutex_lock, pthread_mutex_trylock, pthread_mutex_timedlock)
TAKING(, try_read, pthread_rwlock_rdlock, pthread_rwlock_tryrdlock, pthread_rwlock_timedrdlock)
TAKING(, try_write, pthread_rwlock_wrlock, pthread_rwlock_trywrlock, pthread_rwlock_timedwrlock)
TAKING(with_errno, try_semaphore, sem_wait, sem_trywait, sem_timedwait)
TAKING(as_c11, try_mutex, mtx_lock, mtx_trylock, mtx_timedlock)
CLOCKED(, try_mutex, pthread_mutex_clocklock)
CLOCKED(, try_read, pthread_rwlock_clockrdlock)
CLOCKED(, try_write, pthread_rwlock_clockwrlock)
CLOCKED(with_errno, try_semaphore, sem_clockwait)
RELEASING(, pthread_mutex_unlock, pthread_mutex_unlock)
RELEASING(, pthread_rwlock_unlock, pthread_rwlock_unlock)
RELEASING(, pthread_spin_unlock, pthread_spin_unlock)
RELEASING(as_c11, mtx_unlock, pthread_mutex_unlock)

REPLACE(int, pthread_spin_lock, void *lock) {
    return acquire(try_spin, lock, NEVER, CALLER);
}

REPLACE(int, pthread_spin_trylock, void *lock) {
    return acquire(try_spin, lock, AT_ONCE, CALLER);
}

REPLACE(int, sem_post, sem_t *semaphore) {
    step(WRITES, semaphore, 1, CALLER);
    explore_wake(semaphore, INT_MAX);
    return REAL(sem_post)(semaphore);
}

REPLACE(int, sem_getvalue, sem_t *semaphore, int *value) {
    step(READS, semaphore, 1, CALLER);
    return REAL(sem_getvalue)(semaphore, value);
}

/* It fails on a mutex that is held, and spoils one that is still wanted. */
REPLACE(int, pthread_mutex_destroy, pthread_mutex_t *mutex) {
    explore_step(WRITES, mutex, 2, CALLER);
    return REAL(pthread_mutex_destroy)(mutex);
}

/* A stream's own lock would make the next printf wait for real, so another stands in for it. */
static pthread_mutex_t *lock_of(FILE *stream) {
    static FILE *streams[MOST_STREAMS];
    static pthread_mutex_t locks[MOST_STREAMS];
    size_t i = 0;
    while (streams[i] && streams[i] != stream)
        if (++i == MOST_STREAMS)
            explore_refuse("the runtime locks more than %d streams", MOST_STREAMS);
    if (!streams[i])
        locks[i] = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    streams[i] = stream;
    return &locks[i];
}

REPLACE(void, flockfile, FILE *stream) {
    acquire(try_mutex, lock_of(stream), NEVER, CALLER);
}

REPLACE(int, ftrylockfile, FILE *stream) {
    return acquire(try_mutex, lock_of(stream), AT_ONCE, CALLER);
}

REPLACE(void, funlockfile, FILE *stream) {
    release(lock_of(stream), CALLER);
    REAL(pthread_mutex_unlock)(lock_of(stream));
}

static int await_condition(void *condition, void *mutex, int64_t deadline, void *pc) {
    if (deadline == INVALID)
        return EINVAL;
    step(READS, (char *)mutex + 1, 1, pc);
    step(WRITES, condition, 1, pc);
    int error = REAL(pthread_mutex_unlock)(mutex);
    if (error)
        return error;
    explore_order(mutex);
    explore_wake(mutex, INT_MAX);
    bool woken = explore_wait(condition, deadline, "waits on a condition", pc);
    error = acquire(try_mutex, mutex, NEVER, pc);
    return error || woken ? error : ETIMEDOUT;
}

static int notify(void *condition, int most, void *pc) {
    step(WRITES, condition, 1, pc);
    explore_wake(condition, most);
    return 0;
}

#define CONDITION(result, prefix)                                                                  \
    REPLACE(int, prefix##_wait, void *condition, void *mutex) {                                    \
        return result(await_condition(condition, mutex, NEVER, CALLER));                           \
    }                                                                                              \
    REPLACE(int, prefix##_timedwait, void *condition, void *mutex, const struct timespec *until) { \
        return result(await_condition(condition, mutex, explore_deadline(until), CALLER));         \
    }                                                                                              \
    REPLACE(int, prefix##_signal, void *condition) {                                               \
        return result(notify(condition, 1, CALLER));                                               \
    }                                                                                              \
    REPLACE(int, prefix##_broadcast, void *condition) {                                            \
        return result(notify(condition, INT_MAX, CALLER));                                         \
    }
CONDITION(, pthread_cond)
CONDITION(as_c11, cnd)

REPLACE(int, pthread_cond_clockwait, void *condition, void *mutex, clockid_t clock,
        const struct timespec *until) {
    if (!explore_can_wait_on(clock))
        return EINVAL;
    return await_condition(condition, mutex, explore_deadline(until), CALLER);
}

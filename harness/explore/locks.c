/* Locks, conditions and semaphores, of POSIX and of C11. The C library keeps each one's state, and
 * is asked only what it can answer at once. Where it would wait, the scheduler does. */
#include "explore.h"

#include <errno.h>
#include <limits.h>
#include <semaphore.h>
#include <threads.h>

extern const char host_start[] __asm__("__executable_start"), host_end[] __asm__("etext");

/* The host says itself, through host_step, where the order of its threads matters. */
static bool is_hosts(const void *pc) {
    return (uintptr_t)pc >= (uintptr_t)host_start && (uintptr_t)pc < (uintptr_t)host_end;
}

static void step(int access, const void *address, size_t size, void *pc) {
    if (!is_hosts(pc))
        explore_step(SYNCHRONIZES | access, address, size, pc);
}

static int try_mutex(void *lock) {
    return REAL(pthread_mutex_trylock)(lock);
}

static int try_read(void *lock) {
    return REAL(pthread_rwlock_tryrdlock)(lock);
}

static int try_write(void *lock) {
    return REAL(pthread_rwlock_trywrlock)(lock);
}

static int try_spin(void *lock) {
    return REAL(pthread_spin_trylock)(lock);
}

static int try_semaphore(void *lock) {
    return REAL(sem_trywait)(lock) == 0 ? 0 : EBUSY;
}

/*
 * Only a thread that may give up, or that may share the lock, can tell when it is released. So to
 * take a lock counts as a write to its first byte, to release it as a read of its second, and to
 * try or share as a write to both.
 */
static int acquire(int (*attempt)(void *), void *lock, int64_t deadline, void *pc) {
    for (;;) {
        step(WRITES, lock, deadline == NEVER && attempt != try_read ? 1 : 2, pc);
        int error = attempt(lock);
        if (error != EBUSY || deadline == 0)
            return error;
        if (!explore_wait(lock, deadline, "waits for a lock", pc))
            return ETIMEDOUT;
    }
}

static void release(void *lock, void *pc) {
    step(READS, (char *)lock + 1, 1, pc);
    if (!is_hosts(pc))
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

#define TAKING(result, attempt, waits, tries, timed)                                               \
    REPLACE(int, waits, void *lock) {                                                              \
        return result(acquire(attempt, lock, NEVER, CALLER));                                      \
    }                                                                                              \
    REPLACE(int, tries, void *lock) {                                                              \
        return result(acquire(attempt, lock, 0, CALLER));                                          \
    }                                                                                              \
    REPLACE(int, timed, void *lock, const struct timespec *until) {                                \
        return result(acquire(attempt, lock, explore_deadline(until), CALLER));                    \
    }
#define CLOCKED(result, attempt, name)                                                             \
    REPLACE(int, name, void *lock, clockid_t clock, const struct timespec *until) {                \
        (void)clock;                                                                               \
        return result(acquire(attempt, lock, explore_deadline(until), CALLER));                    \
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
    return acquire(try_spin, lock, 0, CALLER);
}

REPLACE(int, sem_post, sem_t *semaphore) {
    step(WRITES, semaphore, 1, CALLER);
    explore_wake(semaphore, INT_MAX);
    return REAL(sem_post)(semaphore);
}

static int await_condition(void *condition, void *mutex, int64_t deadline, void *pc) {
    step(WRITES, condition, 1, pc);
    explore_order(mutex);
    explore_wake(mutex, INT_MAX);
    REAL(pthread_mutex_unlock)(mutex);
    bool woken = explore_wait(condition, deadline, "waits on a condition", pc);
    acquire(try_mutex, mutex, NEVER, pc);
    return woken ? 0 : ETIMEDOUT;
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
    (void)clock;
    return await_condition(condition, mutex, explore_deadline(until), CALLER);
}

enum {
    NOT_RUN,
    RUNNING,
    HAS_RUN
};

/* It is called too when a C++ exception leaves the routine. */
static void leave_once(int *const *state) {
    if (**state == RUNNING)
        **state = NOT_RUN;
    explore_order(*state);
    explore_wake(*state, INT_MAX);
}

static void run_once(int *state, void (*routine)(void), void *pc) {
    if (*state != HAS_RUN)
        step(WRITES, state, 1, pc);
    while (*state == RUNNING)
        explore_wait(state, NEVER, "waits for an initialization", pc);
    if (*state == NOT_RUN) {
        __attribute__((cleanup(leave_once))) int *running = state;
        *running = RUNNING;
        routine();
        *running = HAS_RUN;
    }
}

REPLACE(int, pthread_once, int *state, void (*routine)(void)) {
    run_once(state, routine, CALLER);
    return 0;
}

REPLACE(void, call_once, int *state, void (*routine)(void)) {
    run_once(state, routine, CALLER);
}

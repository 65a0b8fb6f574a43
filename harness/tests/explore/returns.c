/* What the calls that the explorer replaces must return. As a program, it asks the C library. */
#include "claim.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

#define GIVES(call, expected) check(call, expected, __LINE__, #call)
#define FAILS(call, error) GIVES((call) == -1 ? errno : 0, error)

enum {
    NO_CLOCK = 99
};

static const struct timespec past = {1, 0}, invalid = {1, 1000000000}, negative = {-1, 0};
static const struct timespec far = {(time_t)1 << 32, 0};
static pthread_mutex_t mutex;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static pthread_rwlock_t shared;
static sem_t gate;

static void check(long actual, long expected, int line, const char *call) {
    if (actual != expected) {
        fprintf(stderr, "returns.c:%d: %s gives %ld, not %ld\n", line, call, actual, expected);
        abort();
    }
}

static pthread_t start(void *(*routine)(void *)) {
    pthread_t thread;
    GIVES(pthread_create(&thread, NULL, routine, NULL), 0);
    return thread;
}

static void join(pthread_t thread) {
    GIVES(pthread_join(thread, NULL), 0);
}

static void make_mutex(int type, int robustness, int protocol) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, type);
    pthread_mutexattr_setrobust(&attributes, robustness);
    pthread_mutexattr_setprotocol(&attributes, protocol);
    GIVES(pthread_mutex_init(&mutex, &attributes), 0);
}

static void *as_a_stranger(void *unused) {
    GIVES(pthread_mutex_unlock(&mutex), EPERM);
    GIVES(pthread_cond_wait(&condition, &mutex), EPERM);
    GIVES(pthread_cond_timedwait(&condition, &mutex, &far), EPERM);
    GIVES(pthread_mutex_trylock(&mutex), EBUSY);
    GIVES(pthread_mutex_timedlock(&mutex, &past), ETIMEDOUT);
    GIVES(pthread_mutex_timedlock(&mutex, &invalid), EINVAL);
    return unused;
}

static void checked_mutex(int protocol) {
    make_mutex(PTHREAD_MUTEX_ERRORCHECK, PTHREAD_MUTEX_STALLED, protocol);
    GIVES(pthread_mutex_unlock(&mutex), EPERM);
    GIVES(pthread_mutex_clocklock(&mutex, NO_CLOCK, &far), EINVAL);
    GIVES(pthread_mutex_timedlock(&mutex, &invalid), 0);
    GIVES(pthread_mutex_lock(&mutex), EDEADLK);
    GIVES(pthread_mutex_timedlock(&mutex, &far), EDEADLK);
    GIVES(pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, &past), EDEADLK);
    GIVES(pthread_mutex_destroy(&mutex), EBUSY);
    GIVES(pthread_cond_timedwait(&condition, &mutex, &invalid), EINVAL);
    GIVES(pthread_cond_clockwait(&condition, &mutex, NO_CLOCK, &far), EINVAL);
    GIVES(pthread_cond_timedwait(&condition, &mutex, &negative), ETIMEDOUT);
    join(start(as_a_stranger));
    GIVES(pthread_mutex_unlock(&mutex), 0);
    GIVES(pthread_mutex_destroy(&mutex), 0);
    GIVES(pthread_mutex_lock(&mutex), EINVAL);
}

static void other_mutexes(void) {
    make_mutex(PTHREAD_MUTEX_RECURSIVE, PTHREAD_MUTEX_STALLED, PTHREAD_PRIO_NONE);
    GIVES(pthread_mutex_lock(&mutex), 0);
    GIVES(pthread_mutex_trylock(&mutex), 0);
    GIVES(pthread_mutex_timedlock(&mutex, &past), 0);
    GIVES(pthread_cond_timedwait(&condition, &mutex, &past), ETIMEDOUT);
    join(start(as_a_stranger));
    for (int i = 0; i < 4; i++)
        GIVES(pthread_mutex_unlock(&mutex), i < 3 ? 0 : EPERM);

    make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_STALLED, PTHREAD_PRIO_NONE);
    GIVES(pthread_mutex_lock(&mutex), 0);
    GIVES(pthread_mutex_trylock(&mutex), EBUSY);
    GIVES(pthread_mutex_timedlock(&mutex, &past), ETIMEDOUT);
    GIVES(pthread_mutex_unlock(&mutex), 0);
}

static void *die_holding(void *unused) {
    GIVES(pthread_mutex_lock(&mutex), 0);
    pthread_cond_signal(&condition);
    sem_post(&gate);
    sched_yield();
    return unused;
}

static void robust_mutex(void) {
    make_mutex(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST, PTHREAD_PRIO_NONE);
    pthread_t owner = start(die_holding);
    sem_wait(&gate);
    GIVES(pthread_mutex_lock(&mutex), EOWNERDEAD);
    GIVES(pthread_mutex_consistent(&mutex), 0);
    join(owner);

    owner = start(die_holding);
    int error = 0;
    while (!error)
        error = pthread_cond_wait(&condition, &mutex);
    GIVES(error, EOWNERDEAD);
    GIVES(pthread_mutex_unlock(&mutex), 0);
    GIVES(pthread_mutex_lock(&mutex), ENOTRECOVERABLE);
    join(owner);
    sem_wait(&gate);
}

static void *write_once(void *unused) {
    GIVES(pthread_rwlock_wrlock(&shared), 0);
    GIVES(pthread_rwlock_unlock(&shared), 0);
    return unused;
}

static void read_write_lock(void) {
    shared = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    GIVES(pthread_rwlock_timedrdlock(&shared, &invalid), EINVAL);
    GIVES(pthread_rwlock_clockwrlock(&shared, NO_CLOCK, &far), EINVAL);
    GIVES(pthread_rwlock_wrlock(&shared), 0);
    GIVES(pthread_rwlock_wrlock(&shared), EDEADLK);
    GIVES(pthread_rwlock_rdlock(&shared), EDEADLK);
    GIVES(pthread_rwlock_timedwrlock(&shared, &far), EDEADLK);
    GIVES(pthread_rwlock_clockrdlock(&shared, CLOCK_MONOTONIC, &far), EDEADLK);
    GIVES(pthread_rwlock_tryrdlock(&shared), EBUSY);
    GIVES(pthread_rwlock_trywrlock(&shared), EBUSY);
    GIVES(pthread_rwlock_unlock(&shared), 0);

    GIVES(pthread_rwlock_rdlock(&shared), 0);
    GIVES(pthread_rwlock_timedwrlock(&shared, &past), ETIMEDOUT);
    GIVES(pthread_rwlock_tryrdlock(&shared), 0);
    GIVES(pthread_rwlock_unlock(&shared), 0);
    pthread_t writer = start(write_once);
    while (pthread_rwlock_tryrdlock(&shared) == 0) { /* until the writer waits */
        GIVES(pthread_rwlock_unlock(&shared), 0);
        sched_yield();
    }
    GIVES(pthread_rwlock_unlock(&shared), 0);
    join(writer);
}

static void semaphore(void) {
    FAILS(sem_trywait(&gate), EAGAIN);
    FAILS(sem_timedwait(&gate, &past), ETIMEDOUT);
    GIVES(sem_post(&gate), 0);
    FAILS(sem_timedwait(&gate, &invalid), EINVAL);
    FAILS(sem_clockwait(&gate, NO_CLOCK, &far), EINVAL);
    GIVES(sem_timedwait(&gate, &past), 0);
}

static void *pass_gate(void *unused) {
    GIVES(pthread_join(pthread_self(), NULL), EDEADLK);
    sem_wait(&gate);
    return unused;
}

static void *await_gate(void *unused) {
    sem_wait(&gate);
    return unused;
}

static void threads(void) {
    GIVES(pthread_join(pthread_self(), NULL), EDEADLK);
    pthread_t thread = start(pass_gate);
    GIVES(pthread_tryjoin_np(thread, NULL), EBUSY);
    GIVES(pthread_timedjoin_np(thread, NULL, &past), ETIMEDOUT);
    GIVES(pthread_clockjoin_np(thread, NULL, NO_CLOCK, &far), EINVAL);
    sem_post(&gate);
    GIVES(pthread_clockjoin_np(thread, NULL, CLOCK_MONOTONIC, &far), 0);

    pthread_attr_t attributes;
    cpu_set_t absent;
    CPU_ZERO(&absent);
    CPU_SET(CPU_SETSIZE - 1, &absent);
    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof absent, &absent);
    GIVES(pthread_create(&thread, &attributes, await_gate, NULL), EINVAL);
    pthread_attr_destroy(&attributes);

    thread = start(await_gate);
    GIVES(pthread_detach(thread), 0);
    GIVES(pthread_join(thread, NULL), EINVAL);
}

static void c11(void) {
    mtx_t lock;
    cnd_t changed;
    cnd_init(&changed);
    mtx_init(&lock, mtx_timed);
    GIVES(mtx_lock(&lock), thrd_success);
    GIVES(mtx_trylock(&lock), thrd_busy);
    GIVES(mtx_timedlock(&lock, &past), thrd_timedout);
    GIVES(mtx_timedlock(&lock, &invalid), thrd_error);
    GIVES(cnd_timedwait(&changed, &lock, &past), thrd_timedout);
    GIVES(cnd_timedwait(&changed, &lock, &invalid), thrd_error);
    GIVES(mtx_unlock(&lock), thrd_success);
    mtx_init(&lock, mtx_plain | mtx_recursive);
    GIVES(mtx_unlock(&lock), thrd_error);
    GIVES(cnd_wait(&changed, &lock), thrd_error);
    GIVES(thrd_join(thrd_current(), NULL), thrd_error);
    GIVES(thrd_sleep(&invalid, NULL), -2);
}

static void time_and_futexes(void) {
    struct timespec now;
    int words[2] = {0};
    FAILS(clock_gettime(NO_CLOCK, &now), EINVAL);
    GIVES(timespec_get(&now, NO_CLOCK), 0);
    FAILS(nanosleep(&invalid, NULL), EINVAL);
    FAILS(nanosleep(&negative, NULL), EINVAL);
    GIVES(clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &invalid, NULL), EINVAL);
    GIVES(clock_nanosleep(CLOCK_THREAD_CPUTIME_ID, 0, &past, NULL), EINVAL);
    FAILS(syscall(SYS_futex, words, FUTEX_WAIT, 1, NULL), EAGAIN);
    FAILS(syscall(SYS_futex, words, FUTEX_WAIT, 0, &invalid), EINVAL);
    FAILS(syscall(SYS_futex, (char *)words + 1, FUTEX_WAIT, 0, NULL), EINVAL);
    FAILS(syscall(SYS_futex, words, FUTEX_WAIT_BITSET, 0, &past, NULL, 0), EINVAL);
    FAILS(syscall(SYS_futex, words, FUTEX_WAIT_BITSET, 0, &past, NULL, FUTEX_BITSET_MATCH_ANY),
          ETIMEDOUT);
}

static void check_all(void) {
    sem_init(&gate, 0, 0);
    checked_mutex(PTHREAD_PRIO_NONE);
    checked_mutex(PTHREAD_PRIO_INHERIT);
    other_mutexes();
    robust_mutex();
    read_write_lock();
    semaphore();
    c11();
    time_and_futexes();
    threads();
}

int main(void) {
    check_all();
    return 0;
}

/* Two threads join each other. Only the explorer's first schedule makes sure which is the later. */
static pthread_t first;

static void *join_first(void *unused) {
    GIVES(pthread_join(first, NULL), EDEADLK);
    return unused;
}

static void *join_second(void *unused) {
    join(start(join_first));
    return unused;
}

static atomic_int arrivals;

void begin_round(void) {
    static bool has_checked;
    arrivals = 0;
    if (has_checked)
        return;
    has_checked = true;
    check_all();
    first = start(join_second);
    join(first);
}

bool claim(const char *how) {
    (void)how;
    return arrivals++ == 0;
}

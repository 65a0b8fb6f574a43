/* Claims in C. A test finds the lines that are marked with a comment. */
#include "claim.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

static atomic_int arrivals, flag, moves;
static bool taken;
static int rounds, *_Atomic block;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, other = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static mtx_t c11_lock;
static sem_t semaphore;

void begin_round(void) {
    arrivals = flag = moves = 0;
    taken = false;
    rounds++;
    block = calloc(1, sizeof *block);
    mtx_init(&c11_lock, mtx_plain);
    sem_init(&semaphore, 0, 0);
}

static bool is_first(void) {
    return arrivals++ == 0;
}

static bool plain(void) {
    if (taken)
        return false;
    sysconf(_SC_PAGESIZE); /* keeps the read and the write apart */
    taken = true;          /* the plain write */
    return true;
}

static bool check_then_set(void) {
    if (flag)
        return false;
    flag = 1; /* the late store */
    return true;
}

/* Wrong only if the second to arrive is stopped in the middle, and the first is too. */
static bool two_preemptions(void) {
    if (is_first()) {
        flag = 1;
        flag = 2;
        return true;
    }
    int before = flag;
    return before == 1 && flag == 2;
}

static bool mutex(void) {
    pthread_mutex_lock(&lock);
    bool won = plain();
    pthread_mutex_unlock(&lock);
    return won;
}

static bool tries_once(void) {
    if (pthread_mutex_trylock(&lock) != 0)
        return true;
    bool won = plain();
    pthread_mutex_unlock(&lock);
    return won;
}

static bool spin_lock(void) {
    while (atomic_exchange(&flag, 1))
        continue;
    bool won = plain();
    flag = 0;
    return won;
}

static bool lock_order(void) {
    bool first = is_first();
    pthread_mutex_lock(first ? &lock : &other);
    pthread_mutex_lock(first ? &other : &lock); /* the second lock */
    pthread_mutex_unlock(&lock);
    pthread_mutex_unlock(&other);
    return first;
}

static bool await_second(bool signals_under_lock) {
    bool first = is_first(), locks = first || signals_under_lock;
    if (locks)
        pthread_mutex_lock(&lock);
    while (first && !flag)
        pthread_cond_wait(&changed, &lock); /* the wait */
    flag = 1;
    pthread_cond_signal(&changed);
    if (locks)
        pthread_mutex_unlock(&lock);
    return first;
}

static bool condition(void) {
    return await_second(true);
}

static bool lost_wakeup(void) {
    return await_second(false);
}

/* Only a thread that has spun for long goes to sleep. */
static bool spin_then_sleep(bool is_woken) {
    if (!is_first()) {
        flag = 1;
        return is_woken && sem_post(&semaphore) != 0;
    }
    for (int i = 0; i < 1000; i++) {
        if (flag)
            return true;
        if (i % 100 == 0)
            sched_yield();
    }
    return sem_wait(&semaphore) == 0; /* the sleep */
}

static bool woken_sleeper(void) {
    return spin_then_sleep(true);
}

static bool forgotten_sleeper(void) {
    return spin_then_sleep(false);
}

/* Each waits until the other has left, which the other does only if it saw nobody. */
static bool livelock(void) {
    flag++;
    while (flag > 1)
        sched_yield();
    bool won = is_first();
    flag--;
    return won;
}

static bool waits_an_hour(void) {
    struct timespec until, after;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += 3600;
    pthread_mutex_lock(&lock);
    bool timed_out = pthread_cond_timedwait(&changed, &lock, &until) != 0;
    pthread_mutex_unlock(&lock);
    clock_gettime(CLOCK_REALTIME, &after);
    return is_first() && timed_out && after.tv_sec >= until.tv_sec;
}

/* It takes a second of silence to mean that the other thread will never come. */
static bool trusts_a_timer(void) {
    if (!is_first())
        return sem_post(&semaphore) != 0;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec++;
    return sem_timedwait(&semaphore, &until) == 0;
}

static void *run_claim(void *how) {
    return claim(how) ? how : NULL;
}

static bool on_a_thread(const char *how) {
    pthread_t thread;
    void *won;
    pthread_create(&thread, NULL, run_claim, (void *)how);
    pthread_join(thread, &won);
    return won != NULL;
}

static bool mutex_on_a_thread(void) {
    return on_a_thread("mutex");
}

static bool plain_on_a_thread(void) {
    return on_a_thread("plain");
}

static int run_c11(void *unused) {
    (void)unused;
    mtx_lock(&c11_lock);
    bool won = plain();
    mtx_unlock(&c11_lock);
    return won;
}

static bool c11(void) {
    thrd_t thread;
    int won;
    thrd_create(&thread, run_c11, NULL);
    thrd_join(thread, &won);
    return won;
}

static bool use_after_free(void) {
    int *seen = block;
    if (seen && *seen) /* the late use */
        return false;
    seen = atomic_exchange(&block, NULL);
    free(seen);
    return seen != NULL;
}

static bool double_free(void) {
    int *seen = block;
    block = NULL;
    free(seen);
    return is_first();
}

static bool crash(void) {
    if (block)
        *block = 1; /* the crash */
    free(atomic_exchange(&block, NULL));
    return is_first();
}

static bool changes_each_round(void) {
    for (int i = 0; i < rounds % 3; i++)
        moves++;
    return is_first();
}

static bool blocks_for_real(void) {
    return pause();
}

static bool waits_on_a_pipe(void) {
    int ends[2];
    char byte;
    return pipe(ends) == 0 && read(ends[0], &byte, 1) == 1;
}

static bool waits_in_a_system_call(void) {
    return syscall(SYS_ppoll, NULL, 0, NULL, NULL, 0);
}

static bool relocks(void) {
    static pthread_mutex_t checked = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
    pthread_mutex_lock(&checked);
    bool won = pthread_mutex_lock(&checked) == EDEADLK && plain();
    pthread_mutex_unlock(&checked);
    return won;
}

static bool relocks_unchecked(void) {
    if (!is_first() && !flag) {
        pthread_mutex_lock(&lock);
        pthread_mutex_lock(&lock); /* the relock */
    }
    return !atomic_exchange(&flag, 1);
}

static bool reads_twice_against_a_writer(pthread_rwlock_t *shared) {
    bool first = is_first();
    for (int i = 0; first && i < 2; i++)
        pthread_rwlock_rdlock(shared); /* the second read lock */
    if (first)
        pthread_rwlock_unlock(shared);
    else
        pthread_rwlock_wrlock(shared);
    pthread_rwlock_unlock(shared);
    return first;
}

static bool readers_first(void) {
    static pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
    return reads_twice_against_a_writer(&shared);
}

static bool writers_first(void) {
    static pthread_rwlock_t shared = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
    return reads_twice_against_a_writer(&shared);
}

static bool stream_lock(void) {
    flockfile(stderr);
    bool won = !flag;
    flag = 1;
    funlockfile(stderr);
    return won;
}

static bool semaphore_value(void) {
    int value;
    sem_getvalue(&semaphore, &value);
    return value == 0 && sem_post(&semaphore) == 0; /* the late post */
}

// clang-format off
WAYS(
    WAY(is_first) WAY(plain) WAY(check_then_set) WAY(two_preemptions)
    WAY(mutex) WAY(tries_once) WAY(spin_lock) WAY(lock_order)
    WAY(condition) WAY(lost_wakeup) WAY(livelock) WAY(waits_an_hour)
    WAY(trusts_a_timer) WAY(mutex_on_a_thread) WAY(plain_on_a_thread) WAY(c11)
    WAY(use_after_free) WAY(double_free) WAY(crash) WAY(changes_each_round)
    WAY(blocks_for_real) WAY(waits_on_a_pipe) WAY(waits_in_a_system_call) WAY(relocks)
    WAY(relocks_unchecked) WAY(readers_first) WAY(writers_first) WAY(stream_lock)
    WAY(semaphore_value) WAY(woken_sleeper) WAY(forgotten_sleeper)
)
// clang-format on

/* Clocks and sleeps, on virtual time, and the futexes that C++ libraries wait on. */
#include "explore.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    MICROSECOND = 1000,
    SECOND = 1000000000,
    SYSCALL_ARGUMENTS = 6
};

any_function *explore_real(any_function **cache, const char *name) {
    if (!*cache) {
        *cache = __extension__(any_function *) dlsym(RTLD_NEXT, name);
    }
    return *cache;
}

bool explore_is_hosts(const void *pc) {
    extern const char start[] __asm__("__executable_start"), end[] __asm__("etext");
    return (uintptr_t)pc >= (uintptr_t)start && (uintptr_t)pc < (uintptr_t)end;
}

/* It is never AT_ONCE. Over a century counts as for ever. */
int64_t explore_deadline(const struct timespec *time) {
    if (time && (time->tv_nsec < 0 || time->tv_nsec >= SECOND))
        return INVALID;
    if (!time || time->tv_sec > NEVER / SECOND / 2)
        return NEVER;
    return time->tv_sec < 0 ? 1 : (int64_t)time->tv_sec * SECOND + time->tv_nsec + 1;
}

bool explore_can_wait_on(clockid_t clock) {
    return clock == CLOCK_REALTIME || clock == CLOCK_MONOTONIC;
}

/* Unlike the C library, the kernel takes no negative time. */
static int64_t kernel_deadline(const struct timespec *time, bool is_absolute) {
    int64_t given = time && time->tv_sec < 0 ? INVALID : explore_deadline(time);
    if (given == INVALID || is_absolute)
        return given;
    int64_t now = explore_now();
    return given > NEVER - now ? NEVER : now + given;
}

static int with_errno(int error) {
    if (error)
        errno = error;
    return error ? -1 : 0;
}

REPLACE(int, clock_gettime, clockid_t clock, struct timespec *time) {
    if (!explore_can_wait_on(clock) && REAL(clock_gettime)(clock, time) != 0)
        return -1;
    int64_t now = explore_now();
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

REPLACE(int, timespec_get, struct timespec *time, int base) {
    if (!REAL(timespec_get)(time, base))
        return 0;
    explored_clock_gettime(CLOCK_REALTIME, time);
    return base;
}

REPLACE(int, gettimeofday, struct timeval *time, void *zone) {
    struct timeval real;
    int64_t now = explore_now();
    if (time)
        *time = (struct timeval){now / SECOND, now % SECOND / MICROSECOND};
    return zone ? REAL(gettimeofday)(&real, zone) : 0;
}

REPLACE(time_t, time, time_t *result) {
    time_t now = explore_now() / SECOND;
    if (result)
        *result = now;
    return now;
}

static int sleep_until(int64_t deadline, void *pc) {
    if (deadline == INVALID)
        return EINVAL;
    explore_wait(NULL, deadline, "sleeps", pc);
    return 0;
}

static int sleep_on(clockid_t clock, int flags, const struct timespec *time, void *pc) {
    int error = explore_can_wait_on(clock)
                    ? 0
                    : REAL(clock_nanosleep)(clock, TIMER_ABSTIME, &(struct timespec){0}, NULL);
    if (error || !time)
        return error ? error : EFAULT;
    return sleep_until(kernel_deadline(time, flags & TIMER_ABSTIME), pc);
}

/* No sleep is cut short, so their last parameter, for the time that remains, is left out. */
REPLACE(int, nanosleep, const struct timespec *time) {
    return with_errno(sleep_on(CLOCK_REALTIME, 0, time, CALLER));
}

/* -1 would mean a signal. */
REPLACE(int, thrd_sleep, const struct timespec *time) {
    return sleep_on(CLOCK_REALTIME, 0, time, CALLER) ? -2 : 0;
}

REPLACE(int, clock_nanosleep, clockid_t clock, int flags, const struct timespec *time) {
    return sleep_on(clock, flags, time, CALLER);
}

REPLACE(int, usleep, useconds_t microseconds) {
    return sleep_until(explore_now() + (int64_t)microseconds * MICROSECOND, CALLER);
}

REPLACE(unsigned, sleep, unsigned seconds) {
    return (unsigned)sleep_until(explore_now() + (int64_t)seconds * SECOND, CALLER);
}

static long futex(const int *word, int operation, int value, const struct timespec *time,
                  unsigned bits, void *pc) {
    bool has_bits = operation == FUTEX_WAIT_BITSET || operation == FUTEX_WAKE_BITSET;
    if (!has_bits && operation != FUTEX_WAIT && operation != FUTEX_WAKE)
        explore_refuse("the runtime uses futex operation %d", operation);
    if ((uintptr_t)word % sizeof *word || (has_bits && !bits))
        return with_errno(EINVAL);
    if (has_bits && bits != FUTEX_BITSET_MATCH_ANY)
        explore_refuse("the runtime picks among the waiters of a futex by their bits");
    if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) {
        explore_step(SYNCHRONIZES | WRITES | MAY_BE_FREED, word, sizeof *word, pc);
        return explore_wake(word, value > 0 ? value : 1);
    }
    explore_step(SYNCHRONIZES, word, sizeof *word, pc);
    int64_t deadline = kernel_deadline(time, has_bits);
    if (deadline == INVALID)
        return with_errno(EINVAL);
    if (*word != value)
        return with_errno(EAGAIN);
    return with_errno(explore_wait(word, deadline, "waits on a futex", pc) ? 0 : ETIMEDOUT);
}

/* Those that neither wait nor let one thread tell another anything. */
static bool is_harmless(long number) {
    static const long harmless[] = {SYS_gettid,
                                    SYS_getpid,
                                    SYS_getcpu,
                                    SYS_getrandom,
                                    SYS_membarrier,
                                    SYS_sched_getaffinity,
                                    SYS_sched_setaffinity,
                                    SYS_prctl,
                                    SYS_write,
                                    SYS_mmap,
                                    SYS_munmap,
                                    SYS_mprotect,
                                    SYS_madvise,
                                    SYS_rt_sigprocmask};
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (harmless[i] == number)
            return true;
    return false;
}

REPLACE(long, syscall, long number, ...) {
    long word[SYSCALL_ARGUMENTS];
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        word[i] = va_arg(arguments, long);
    va_end(arguments);
    if (number == SYS_futex)
        return futex((const int *)word[0], (int)word[1] & FUTEX_CMD_MASK, (int)word[2],
                     (const struct timespec *)word[3], (unsigned)word[5], CALLER);
    if (number == SYS_clock_gettime)
        return explored_clock_gettime((clockid_t)word[0], (struct timespec *)word[1]);
    if (number == SYS_sched_yield) {
        explore_yield("yields", CALLER);
        return 0;
    }
    if (!is_harmless(number) && !explore_is_hosts(CALLER))
        explore_refuse(
            "the runtime makes system call %ld through syscall, which the explorer does "
            "not control; call the C library's function for it",
            number);
    return REAL(syscall)(number, word[0], word[1], word[2], word[3], word[4], word[5]);
}

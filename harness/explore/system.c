/* Clocks and sleeps, on virtual time, and the futexes that C++ libraries wait on. */
#include "explore.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/futex.h>
#include <stdarg.h>
#include <string.h>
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
        void *symbol = dlsym(RTLD_NEXT, name);
        memcpy(cache, &symbol, sizeof symbol);
    }
    return *cache;
}

/* It is never 0, which stands for no wait at all. Over a century counts as for ever. */
int64_t explore_deadline(const struct timespec *time) {
    if (!time || time->tv_sec > NEVER / SECOND / 2)
        return NEVER;
    return time->tv_sec < 0 ? 1 : (int64_t)time->tv_sec * SECOND + time->tv_nsec + 1;
}

static int64_t deadline_in(const struct timespec *time) {
    int64_t span = explore_deadline(time), now = explore_now();
    return span > NEVER - now ? NEVER : now + span;
}

REPLACE(int, clock_gettime, clockid_t clock, struct timespec *time) {
    (void)clock;
    int64_t now = explore_now();
    *time = (struct timespec){now / SECOND, now % SECOND};
    return 0;
}

REPLACE(int, timespec_get, struct timespec *time, int base) {
    explored_clock_gettime(CLOCK_REALTIME, time);
    return base;
}

REPLACE(int, gettimeofday, struct timeval *time, void *zone) {
    (void)zone;
    int64_t now = explore_now();
    *time = (struct timeval){now / SECOND, now % SECOND / MICROSECOND};
    return 0;
}

REPLACE(time_t, time, time_t *result) {
    time_t now = explore_now() / SECOND;
    if (result)
        *result = now;
    return now;
}

static int sleep_until(int64_t deadline, void *pc) {
    explore_wait(NULL, deadline, "sleeps", pc);
    return 0;
}

/* No sleep is cut short, so their last parameter, for the time that remains, is left out. */
REPLACE(int, nanosleep, const struct timespec *time) {
    return sleep_until(deadline_in(time), CALLER);
}

REPLACE(int, thrd_sleep, const struct timespec *time) {
    return sleep_until(deadline_in(time), CALLER);
}

REPLACE(int, clock_nanosleep, clockid_t clock, int flags, const struct timespec *time) {
    (void)clock;
    return sleep_until(flags & TIMER_ABSTIME ? explore_deadline(time) : deadline_in(time), CALLER);
}

REPLACE(int, usleep, useconds_t microseconds) {
    return sleep_until(explore_now() + (int64_t)microseconds * MICROSECOND, CALLER);
}

REPLACE(unsigned, sleep, unsigned seconds) {
    return (unsigned)sleep_until(explore_now() + (int64_t)seconds * SECOND, CALLER);
}

static long futex(const int *word, int operation, int value, const struct timespec *time,
                  void *pc) {
    if (operation == FUTEX_WAKE || operation == FUTEX_WAKE_BITSET) {
        explore_step(SYNCHRONIZES | WRITES | MAY_BE_FREED, word, sizeof *word, pc);
        return explore_wake(word, value);
    }
    if (operation != FUTEX_WAIT && operation != FUTEX_WAIT_BITSET)
        explore_refuse("the runtime uses futex operation %d", operation);
    explore_step(SYNCHRONIZES, word, sizeof *word, pc);
    int64_t deadline = operation == FUTEX_WAIT ? deadline_in(time) : explore_deadline(time);
    bool waits = *word == value;
    if (waits && explore_wait(word, deadline, "waits on a futex", pc))
        return 0;
    errno = waits ? ETIMEDOUT : EAGAIN;
    return -1;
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
                     (const struct timespec *)word[3], CALLER);
    return REAL(syscall)(number, word[0], word[1], word[2], word[3], word[4], word[5]);
}

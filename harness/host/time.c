/* The monotonic clock against which cases check the runtime's timers. */
#include "host.h"

#include <time.h>

int64_t host_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 * K_MILLISECOND + now.tv_nsec;
}

int64_t k_now(void) {
    (void)k__table(k__capability_timers);
    return host_now();
}

static bool has_passed(int64_t since, int milliseconds) {
    return k_now() - since >= (int64_t)milliseconds * K_MILLISECOND;
}

void k_log_waited(int64_t since, int milliseconds) {
    k_log_bool("waited", has_passed(since, milliseconds));
}

void k_hold_thread(int milliseconds) {
    for (int64_t since = k_now(); !has_passed(since, milliseconds);)
        nanosleep(&(struct timespec){.tv_nsec = K_MILLISECOND / 4}, NULL);
}

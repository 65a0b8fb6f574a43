/* Real time, for cases on the runtime's own timers. All need the capability `timers`. */
#ifndef CASE_TIME_H
#define CASE_TIME_H

#include <stdint.h>

enum {
    K_MILLISECOND = 1000000
};

/* Nanoseconds on a monotonic clock, from any origin. */
int64_t k_now(void);
/* Logs `waited`, and whether at least this long has passed since that reading of k_now. */
void k_log_waited(int64_t since, int milliseconds);
/* Keeps the thread for at least this long, so that a timer falls due. It orders no threads. */
void k_hold_thread(int milliseconds);

#endif

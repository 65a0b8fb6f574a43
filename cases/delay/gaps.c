/*
 * Long timers leave a queue whose newest are short, so in a heap a short one fills each gap, below
 * a long one. More long ones then come behind it. If it stays there, the case hangs.
 */
#include "shared.h"

enum {
    LONG_ONES = 100,
    SHORT_ONES = 50
};

static int ended;

static k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_delay(f->n, f->self));
    if (k_is_value(in) && ++ended == SHORT_ONES)
        stop_job(k_lookup("long"));
    return in;
}

static k_ref set_timer(k_ref context, int milliseconds) {
    return k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(waits, .n = milliseconds));
}

static k_result set_timers(k_ref context) {
    k_ref lasting = k_plus(context, k_named("long", k_job(k_get(context, k_job_key()))));
    k_ref jobs[LONG_ONES];
    for (int i = 0; i < LONG_ONES; i++)
        jobs[i] = set_timer(lasting, HOUR);
    for (int i = 0; i < SHORT_ONES; i++)
        (void)set_timer(context, SHORT);
    for (int i = LONG_ONES - 1; i > 0; i -= 2)
        stop_job(jobs[i]);
    for (int i = 0; i < LONG_ONES; i++)
        (void)set_timer(lasting, HOUR);
    return k_return_unit();
}

static void short_ones_end(void) {
    ended = 0;
    k_must(k_run_blocking(NULL, loop_block(set_timers)));
    k_log_int("ended", ended);
}

static const k_case cases[] = {
    {"delay/gaps/short-ones-end-after-long-ones-leave", "DELAY-10 DELAY-5",
     "context delay jobs builders blocking timers", short_ones_end, NULL, "main  ended  50\n"},
};
K_CASES(cases);

/*
 * The order of timers on the event loop of runBlocking. A stall between two calls of delay can swap
 * their deadlines, so each deadline is bracketed by two readings of the clock, and a timer is out
 * of order only if another that is certainly earlier is still pending.
 */
#include "shared.h"

/* In an order that makes a heap move entries both ways when every third is removed. */
static const int times[] = {2, 16, 4, 18, 20, 6, 8, 22, 24, 26, 28, 14, 12, 10, 5};

enum {
    TIMERS = sizeof times / sizeof *times
};

static struct {
    int64_t earliest, latest;
    bool pending;
} deadlines[TIMERS];
static int fired, out_of_order, early;

static void check_turn(int timer) {
    fired++;
    early += k_now() < deadlines[timer].earliest;
    deadlines[timer].pending = false;
    for (int other = 0; other < TIMERS; other++)
        out_of_order +=
            deadlines[other].pending && deadlines[other].latest < deadlines[timer].earliest;
}

static k_result delays_and_checks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_delay(times[f->n], f->self));
    if (k_is_value(in))
        check_turn(f->n);
    return in;
}

static k_result set_timers(k_ref context) {
    k_ref jobs[TIMERS];
    for (int i = 0; i < TIMERS; i++) {
        int64_t time = (int64_t)times[i] * K_MILLISECOND;
        deadlines[i].earliest = k_now() + time;
        jobs[i] =
            k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(delays_and_checks, .n = i));
        deadlines[i].latest = k_now() + time;
        deadlines[i].pending = true;
    }
    for (int i = 3; k_parameter() && i < TIMERS; i += 3) {
        deadlines[i].pending = false;
        stop_job(jobs[i]);
    }
    return k_return_unit();
}

static void by_deadline(void) {
    fired = out_of_order = early = 0;
    k_must(k_run_blocking(NULL, loop_block(set_timers)));
    k_log_int("fired", fired);
    k_log_int("out-of-order", out_of_order);
    k_log_int("early", early);
}

static k_result set_equal_timers(k_ref context) {
    const char *names[] = {"a", "b", "c", "d", "e"};
    for (int i = 0; i < 5; i++)
        (void)launch_timer(context, 2, names[i]);
    return k_return_unit();
}

static void equal_delays(void) {
    k_must(k_run_blocking(NULL, loop_block(set_equal_timers)));
}

static const k_case cases[] = {
    {"delay/order/by-deadline", "DELAY-12 DELAY-7", "context delay builders blocking timers",
     by_deadline, K_WITH(false),
     "main  fired         15\n"
     "main  out-of-order  0\n"
     "main  early         0\n"},
    {"delay/order/by-deadline-after-cancelling-some", "DELAY-12 DELAY-5",
     "context delay jobs builders blocking timers", by_deadline, K_WITH(true),
     "main  fired         11\n"
     "main  out-of-order  0\n"
     "main  early         0\n"},
    {"delay/order/equal-delays-keep-their-order", "DELAY-12",
     "context delay builders blocking timers", equal_delays, NULL,
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  d\n"
     "main  e\n"},
};
K_CASES(cases);

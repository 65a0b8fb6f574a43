/* Many timers of the runtime's own at once. A short one that is lost behind a long one hangs. */
#include "shared.h"

enum {
    TIMERS = 150
};

static int ended, early;

/* Of each three, the first is short, the second is cancelled at once, and the third at the end. */
static k_result waits_its_time(k_frame *f, k_result in) {
    int64_t *began = f->data, time = f->n % 3 == 0 ? 1 + f->n * 7 % 5 : HOUR + f->n * 37 % 101;
    K_SUSPEND_ONCE(*began = k_now(), k_delay(time, f->self));
    if (k_is_value(in)) {
        early += k_now() - *began < time * K_MILLISECOND;
        if (++ended == TIMERS / 3)
            stop_job(k_lookup("long"));
    }
    return in;
}

static k_result set_timers(k_ref context) {
    k_ref jobs[TIMERS], lasting = k_named("long", k_job(k_get(context, k_job_key())));
    int64_t *began = k_allocate(TIMERS * sizeof *began);
    for (int i = TIMERS; i-- > 0;)
        jobs[i] = k_launch(i % 3 == 2 ? k_plus(context, lasting) : context, KCTS_START_UNDISPATCHED,
                           k_scope_block(waits_its_time, .n = i, .data = &began[i]));
    for (int i = 1; i < TIMERS; i += 3)
        stop_job(jobs[i]);
    return k_return_unit();
}

static void short_ones_end(void) {
    k_ref thread = k_parameter() ? k_single_thread() : NULL;
    ended = early = 0;
    k_must(k_run_blocking(thread, loop_block(set_timers)));
    k_log_int("ended", ended);
    k_log_int("early", early);
    if (thread)
        k_close(thread);
}

static const char all_on_time[] =
    "main  ended  50\n"
    "main  early  0\n";

static const k_case cases[] = {
    {"delay/crowd/short-ones-end-on-the-loop", "DELAY-10 DELAY-7 DELAY-5",
     "context delay jobs builders blocking timers", short_ones_end, K_WITH(false), all_on_time},
    {"delay/crowd/short-ones-end-on-a-single-thread", "DELAY-10 DELAY-7 DELAY-5",
     "context threads delay jobs builders executors blocking timers", short_ones_end, K_WITH(true),
     all_on_time},
};
K_CASES(cases);

/*
 * The timers of runBlocking's loop. The case never has a handle to the coroutine that waits, and
 * counts the frames other than that of runBlocking's own block.
 */
#include "shared.h"

enum {
    AN_HOUR = 3600 * 1000
};

enum {
    FIRES,
    CANCELLED,
    TIMEOUT
};

static k_result sleeps(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_delay(k_parameter() == CANCELLED ? AN_HOUR : 1, f->self));
    return in;
}

static k_result sleeps_with_timeout(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_with_timeout(AN_HOUR, k_function(sleeps, .arity = 1), f->self));
    return in;
}

static bool sleeper_has_ended;

static k_result note_the_end(k_result result) {
    k_log_result("completion", result);
    sleeper_has_ended = true;
    return k_return_unit();
}

static void start_sleeper(k_ref loop) {
    k_ref job = k_parameter() == CANCELLED ? k_job(NULL) : NULL;
    k_ref sleeper = k_function(k_parameter() == TIMEOUT ? sleeps_with_timeout : sleeps);
    k_ref completion = k_continuation(job ? k_plus(loop, job) : loop, note_the_end);
    sleeper_has_ended = false;
    k_log_result("start", k_start_unintercepted_or_return(sleeper, NULL, completion));
    k_log_int("frames", k_live_frames() - 1);
    if (job)
        k_cancel(job, k_cancellation("stop"));
}

static k_result outwaits_sleeper(k_frame *f, k_result in) {
    if (f->label == 0)
        start_sleeper(k_get(k_context_of(f->self), k_interceptor_key()));
    while (k_is_value(in) && (f->label == 0 || !sleeper_has_ended)) {
        f->label = 1;
        in = k_delay(2, f->self);
    }
    if (!k_is_value(in))
        return in;
    k_log_int("frames", k_live_frames() - 1);
    return k_return_unit();
}

static void on_loop(void) {
    k_must(k_run_blocking(NULL, k_scope_block(outwaits_sleeper)));
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/timer/holds-the-frame-until-it-fires", "LIFETIME-11",
     "context interception destructors delay blocking timers", on_loop, K_WITH(FIRES),
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  value unit\n"
     "main  frames      0\n"
     "main  frames      0\n"},
    {"lifetime/timer/lets-go-when-cancelled", "LIFETIME-11",
     "context interception destructors delay jobs blocking timers", on_loop, K_WITH(CANCELLED),
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  frames      0\n"
     "main  frames      0\n"},
    {"lifetime/timer/of-a-timeout-lets-go-when-the-block-ends", "LIFETIME-11",
     "context interception destructors delay timeouts blocking timers", on_loop, K_WITH(TIMEOUT),
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  completion  value unit\n"
     "main  frames      0\n"
     "main  frames      0\n"},
};
K_CASES(cases);

/* The timer of a timeout fires on the rival while main resumes the block. */
#include "shared.h"

static k_ref timer;
static bool had_cause;

/* withTimeout around a raw suspension, or withTimeoutOrNull around a cancellable one. */
static k_result waits_with_limit(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(f->n == RAW
                       ? k_with_timeout(100, suspending(RAW, k_park), f->self)
                       : k_with_timeout_or_null(100, suspending(CANCELLABLE, k_park), f->self));
    return in;
}

static void fire(void) {
    k_must(k_run(timer));
}

static k_result note_cause(k_ref cause) {
    had_cause = cause != NULL;
    return k_return_unit();
}

static void end_while_timing_out(void) {
    k_ref block = k_scope_block(waits_with_limit, .n = k_parameter());
    k_log_result("start", start_racer(k_clock_dispatcher("clock"), block));
    k_ref continuation = k_unpark();
    k_ref scope = k_get(k_context_of(continuation), k_job_key());
    (void)k_invoke_on_completion(scope, k_lambda(note_cause));
    timer = k_take_timeout();
    k_start_rival(fire);
    k_resume(continuation, k_int(1));
    k_run_all();
    k_join_rival();
    k_run_all();
    k_log_job_state("scope", scope);
}

static void timeout_against_end(void) {
    k_race(end_while_timing_out);
}

static void end_and_log_cause(void) {
    end_while_timing_out();
    k_log_bool("had-cause", had_cause);
}

static void scope_ends_once(void) {
    k_race(end_and_log_cause);
}

static const k_case cases[] = {
    {"race/timeout/against-the-blocks-end", "RACE-6",
     "context threads dispatchers delay timeouts jobs", timeout_against_end, K_WITH(RAW),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   value 1\n"
     "main  scope        completed\n"
     "or\n"
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   thrown TimeoutCancellationException#1  ~TIMEOUT-18 or value 1\n"
     "main  scope        completed,cancelled\n"},
    {"race/timeout/or-null-against-a-resume", "RACE-6",
     "context threads cancellable dispatchers delay timeouts jobs", timeout_against_end,
     K_WITH(CANCELLABLE),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   value 1\n"
     "main  scope        completed\n"
     "or\n"
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   value null  ~TIMEOUT-18 or value 1\n"
     "main  scope        completed,cancelled\n"},
    {"race/timeout/scope-ends-one-way", "RACE-6", "context threads dispatchers delay timeouts jobs",
     scope_ends_once, K_WITH(RAW),
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   value 1\n"
     "main  scope        completed\n"
     "main  had-cause    false\n"
     "or\n"
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   thrown TimeoutCancellationException#1  ~TIMEOUT-18 or value 1\n"
     "main  scope        completed,cancelled\n"
     "main  had-cause    true\n"},
};
K_RACES(cases);

/* retry and retryWhen over several attempts. */
#include <case.h>

static int attempts;

/* Throws `first`, and `later` on each further attempt. */
static k_result fails_anew(k_frame *f, k_result in) {
    (void)f;
    (void)in;
    return k_throw(k_lookup(attempts++ == 0 ? "first" : "later"));
}

static k_ref failing_flow(void) {
    attempts = 0;
    k_error("first");
    k_error("later");
    return K_GET(flows, flow(k_function(fails_anew, .arity = 1)));
}

static void latest_failure_goes_on(void) {
    k_code nothing = k_steps(s_value(k_unit()));
    k_calls("limit", k_steps(s_collect(k_retry(failing_flow(), 1, k_steps(s_value(k_bool(true)))),
                                       nothing)));
    k_ref numbers = failing_flow();
    k_code asks = k_steps(s_log_value("asked", k_it), s_is_same(k_it, k_lookup("first")));
    k_calls("refusal", k_steps(s_collect(k_retry_when(numbers, asks), nothing)));
}

static void largest_limit_is_no_limit(void) {
    const int64_t limits[] = {INT64_MAX, INT64_C(1) << 32};
    for (int i = 0; i < 2; i++) {
        k_ref numbers = failing_flow();
        k_ref retried = k_retry(numbers, limits[i], k_steps(s_is_same(k_it, k_lookup("first"))));
        k_calls("collect", k_steps(s_collect(retried, k_steps(s_value(k_unit())))));
    }
}

static void attempts_do_not_grow_the_stack(void) {
    k_ref numbers = k_retry(failing_flow(), 20000, k_steps(s_value(k_bool(true))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
    k_log_int("attempts", attempts);
}

static void failure_of_an_own_emit_is_not_handled(void) {
    k_code acts = k_steps(s_log_value("acts", k_it), s_emit(k_int(1)), s_value(k_bool(true)));
    k_code throws = k_steps(s_throw("downstream"));
    k_calls("catch", k_steps(s_collect(k_catch(failing_flow(), acts), throws)));
    k_calls("retry-when", k_steps(s_collect(k_retry_when(failing_flow(), acts), throws)));
}

static void foreign_cancellation_is_retried(void) {
    k_ref cancels = k_flow(k_steps(s_log("attempt"), s_rethrow(k_cancellation("stop"))));
    k_calls("collect", k_steps(s_collect(k_retry(cancels, 1, k_steps(s_value(k_bool(true)))),
                                         k_steps(s_value(k_unit())))));
}

static const k_case cases[] = {
    {"flow/retrying/latest-failure-goes-on", "FLOW-24 FLOW-25",
     "context dispatchers jobs builders flows", latest_failure_goes_on, NULL,
     "main  limit    thrown later\n"
     "main  asked    first\n"
     "main  asked    later\n"
     "main  refusal  thrown later\n"},
    {"flow/retrying/largest-limit-is-no-limit", "FLOW-24",
     "context dispatchers jobs builders flows", largest_limit_is_no_limit, NULL,
     "main  collect  thrown later\n"
     "main  collect  thrown later\n"},
    {"flow/retrying/attempts-do-not-grow-the-stack", "FLOW-35 FLOW-24",
     "context dispatchers jobs builders flows", attempts_do_not_grow_the_stack, NULL,
     "main  collect   thrown later\n"
     "main  attempts  20001\n"},
    {"flow/retrying/failure-of-an-own-emit-is-not-handled", "FLOW-22 FLOW-21 FLOW-25",
     "context dispatchers jobs builders flows", failure_of_an_own_emit_is_not_handled, NULL,
     "main  acts        first\n"
     "main  catch       thrown downstream\n"
     "main  acts        first\n"
     "main  retry-when  thrown downstream\n"},
    {"flow/retrying/foreign-cancellation-is-retried", "FLOW-23 FLOW-24",
     "context dispatchers jobs builders flows", foreign_cancellation_is_retried, NULL,
     "main  attempt\n"
     "main  attempt\n"
     "main  collect  cancelled\n"},
};
K_CASES(cases);

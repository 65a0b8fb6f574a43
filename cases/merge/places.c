/* An inner flow that is cancelled may end the whole of flatMapMerge, but never keeps its place. */
#include <case.h>

static void after_three_that(k_code end) {
    k_ref ends = k_flow(end);
    k_ref flows = k_flow_of(k_list(ends, ends, ends, k_flow_of(k_list(k_int(1)))));
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flat_map_merge(flows, 2, k_steps(s_value(k_it))),
                                k_steps(s_log_value("got", k_it)))));
    k_pass_until(100);
}

static void throws(void) {
    after_three_that(k_steps(s_delay(10), s_rethrow(k_cancellation("stop"))));
}

static void cancels_its_job(void) {
    after_three_that(k_steps(s_delay(10), s_cancel_self(), s_delay(1000)));
}

static void times_out(void) {
    after_three_that(k_steps(s_with_timeout(10, k_steps(s_delay(1000)))));
}

static const char goes_on_or_ends[] =
    "main  got      1\n"
    "main  collect  value unit\n"
    "main  time     100\n"
    "or ~MERGE-13\n"
    "main  collect  cancelled  ~MERGE-13 or thrown TimeoutCancellationException#*\n"
    "main  time     100\n";

#define NEEDS "context cancellable dispatchers delay jobs builders flows merged-flows"

static const k_case cases[] = {
    {"merge/places/freed-by-a-thrown-cancellation", "MERGE-3", NEEDS, throws, NULL,
     goes_on_or_ends},
    {"merge/places/freed-by-a-cancelled-job", "MERGE-3", NEEDS, cancels_its_job, NULL,
     goes_on_or_ends},
    {"merge/places/freed-by-a-timeout", "MERGE-3", NEEDS " timeouts", times_out, NULL,
     goes_on_or_ends},
};
K_CASES(cases);

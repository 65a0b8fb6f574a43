/* What the `created` probe returns stands in for the completion of a started reference. */
#include "shared.h"

static k_result forward(k_result result) {
    k_log_result("replacement", result);
    return k_try_resume_with(k_lookup("original"), result);
}

static void start_replaced(k_block *step) {
    k_ref function = probe_function(KCTS_REFERENCE, (size_t)k_parameter(), step);
    probe_watch(k_continuation(NULL, forward));
    k_log_result("start",
                 k_start_unintercepted_or_return(function, k_string("r"), probe_completion()));
    k_remove_probes();
}

static void suspends(void) {
    start_replaced(probe_parks);
    k_resume(k_unpark(), k_int(2));
}

static void returns(void) {
    start_replaced(probe_returns);
}

static const k_case cases[] = {
    {"probe/replacement/completes-a-started-reference", "PROBE-2 PROBE-6", "probes", suspends, NULL,
     "main  created      original\n"
     "main  block\n"
     "main  suspended    frame\n"
     "main  start        suspended\n"
     "main  replacement  value 2\n"
     "main  completion   value 2\n"},
    {"probe/replacement/completes-a-reference-with-receiver", "PROBE-2 PROBE-6", "probes", suspends,
     K_WITH(1),
     "main  created      original\n"
     "main  block\n"
     "main  suspended    frame\n"
     "main  start        suspended\n"
     "main  replacement  value 2\n"
     "main  completion   value 2\n"},
    {"probe/replacement/unused-if-nothing-suspends", "PROBE-6", "probes", returns, NULL,
     "main  created  original\n"
     "main  block\n"
     "main  start    value 1\n"},
};
K_CASES(cases);

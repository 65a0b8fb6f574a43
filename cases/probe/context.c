/* The coroutine takes its context from the replacement, not from the original completion. */
#include "shared.h"

static k_result log_context(k_ref continuation) {
    k_log_value("context", k_context_of(continuation));
    return k_return(k_int(1));
}

static void replaced_context(void) {
    k_ref function = probe_function(KCTS_REFERENCE, 0, log_context);
    probe_watch(k_completion(k_element("a", k_key())));
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, probe_completion()));
    k_remove_probes();
}

static const k_case cases[] = {
    {"probe/replacement/supplies-the-context", "PROBE-2", "context probes", replaced_context, NULL,
     "main  created  original\n"
     "main  block\n"
     "main  context  a\n"
     "main  start    value 1\n"},
};
K_CASES(cases);

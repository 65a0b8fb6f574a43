/* The probes around startCoroutineUninterceptedOrReturn, and around a raw suspension. */
#include "shared.h"

static void start(k_block *step) {
    k_ref function = probe_function((kcts_function_kind)k_parameter(), 0, step);
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, probe_completion()));
}

static void suspends(void) {
    probe_watch(NULL);
    start(probe_parks);
    k_resume(k_unpark(), k_int(2));
    k_remove_probes();
}

static k_result throws(k_ref continuation) {
    (void)continuation;
    return k_throw(k_error("boom"));
}

static void never_suspends(void) {
    probe_watch(NULL);
    start(probe_returns);
    start(throws);
    k_remove_probes();
}

static k_result resumes_itself(k_ref continuation) {
    k_resume(k_named("frame", continuation), k_int(2));
    return k_suspended();
}

static void overtaken(void) {
    probe_watch(NULL);
    start(resumes_itself);
    k_remove_probes();
}

static const k_case cases[] = {
    {"probe/or-return/lambda-is-neither-created-nor-resumed", "PROBE-3 PROBE-4 PROBE-5", "probes",
     suspends, K_WITH(KCTS_STATE_MACHINE),
     "main  block\n"
     "main  suspended   frame\n"
     "main  start       suspended\n"
     "main  resumed     frame\n"
     "main  completion  value 2\n"},
    {"probe/or-return/reference-is-created-but-not-resumed", "PROBE-6", "probes", suspends,
     K_WITH(KCTS_REFERENCE),
     "main  created     original\n"
     "main  block\n"
     "main  suspended   frame\n"
     "main  start       suspended\n"
     "main  resumed     frame\n"
     "main  completion  value 2\n"},
    {"probe/suspended/silent-unless-the-block-suspends", "PROBE-4", "probes", never_suspends,
     K_WITH(KCTS_STATE_MACHINE),
     "main  block\n"
     "main  start  value 1\n"
     "main  block\n"
     "main  start  thrown boom\n"},
    {"probe/suspended/can-come-after-the-completion", "PROBE-4", "probes", overtaken,
     K_WITH(KCTS_STATE_MACHINE),
     "main  block\n"
     "main  resumed     frame\n"
     "main  completion  value 2\n"
     "main  suspended   frame\n"
     "main  start       suspended\n"},
};
K_CASES(cases);

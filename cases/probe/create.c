/* A coroutine that is created, by any of the three functions, is `created` once and then `resumed`.
 */
#include "shared.h"

static k_ref function(void) {
    return probe_function((kcts_function_kind)k_parameter(), 0, probe_returns);
}

static k_result log_replacement(k_result result) {
    k_log_result("replacement", result);
    return k_return_unit();
}

static void unintercepted(void) {
    probe_watch(k_continuation(NULL, log_replacement));
    k_ref frame = k_must(k_create_coroutine_unintercepted(function(), NULL, probe_completion()));
    k_log("starting");
    k_resume(k_named("frame", frame), k_unit());
    k_remove_probes();
}

static void safe(void) {
    probe_watch(NULL);
    k_ref coroutine = k_must(k_create_coroutine(function(), NULL, probe_completion()));
    k_log_value("starting", coroutine);
    k_resume(coroutine, k_unit());
    k_remove_probes();
}

static void started(void) {
    probe_watch(NULL);
    k_log_outcome("start", k_start_coroutine(function(), NULL, probe_completion()));
    k_remove_probes();
}

static const k_case cases[] = {
    {"probe/created/replaces-the-completion-of-a-lambda", "PROBE-1 PROBE-2 PROBE-3",
     "create probes", unintercepted, K_WITH(KCTS_STATE_MACHINE),
     "main  created      original\n"
     "main  starting\n"
     "main  resumed      frame\n"
     "main  block\n"
     "main  replacement  value 1\n"},
    {"probe/created/replaces-the-completion-of-a-reference", "PROBE-1 PROBE-2 PROBE-3",
     "create probes", unintercepted, K_WITH(KCTS_REFERENCE),
     "main  created      original\n"
     "main  starting\n"
     "main  resumed      frame\n"
     "main  block\n"
     "main  replacement  value 1\n"},
    {"probe/created/create-resumes-the-frame-not-its-guard", "PROBE-1 PROBE-3", "create probes",
     safe, K_WITH(KCTS_STATE_MACHINE),
     "main  created     original\n"
     "main  starting    object#1\n"
     "main  resumed     object#2\n"
     "main  block\n"
     "main  completion  value 1\n"},
    {"probe/created/start-coroutine-creates-and-resumes", "PROBE-1 PROBE-3", "create probes",
     started, K_WITH(KCTS_STATE_MACHINE),
     "main  created     original\n"
     "main  resumed     object#1\n"
     "main  block\n"
     "main  completion  value 1\n"
     "main  start       returned\n"},
};
K_CASES(cases);

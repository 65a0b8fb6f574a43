/* A scope gets another child when its block has returned, before or after it is cancelled. */
#include "shared.h"

static k_ref scope_job;

static k_ref parked_child(void) {
    return k_launch(builder_context(scope_job), KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
}

static k_result leaves_a_child(k_ref caller) {
    scope_job = builder_job_of(caller);
    (void)parked_child();
    return builder_returns(caller);
}

static void add_child_and_end_both(void) {
    k_log_job_state("late", parked_child());
    k_proceed();
    k_log("first-has-ended");
    k_proceed();
}

static void while_it_waits(void) {
    k_ref caller = builder_run_scope(leaves_a_child);
    add_child_and_end_both();
    (void)k_complete(caller);
    builder_stop(builder_run_scope(leaves_a_child));
    add_child_and_end_both();
}

static const char both_are_waited_for[] =
    "main  block  value \"value\"\n"
    "main  late   active\n"
    "main  first-has-ended\n"
    "main  scope  value \"value\"\n"
    "main  block  value \"value\"\n"
    "main  late   cancelled\n"
    "main  first-has-ended\n"
    "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n";

#define RULES "BUILDER-18 JOB-10 JOB-11"
#define NEEDS "context dispatchers jobs builders"

static const k_case cases[] = {
    {"builder/late-children/of-coroutine-scope", RULES, NEEDS, while_it_waits,
     K_WITH(COROUTINE_SCOPE), both_are_waited_for},
    {"builder/late-children/of-supervisor-scope", RULES, NEEDS, while_it_waits,
     K_WITH(SUPERVISOR_SCOPE), both_are_waited_for},
    {"builder/late-children/of-with-context", RULES, NEEDS, while_it_waits, K_WITH(SAME_DISPATCHER),
     both_are_waited_for},
    {"builder/late-children/on-another-dispatcher", RULES, NEEDS, while_it_waits,
     K_WITH(OTHER_DISPATCHER), both_are_waited_for},
};
K_CASES(cases);

/* A scope that is cancelled before its block starts, or while it runs. */
#include "shared.h"

static void enter(k_ref caller, builder_body *body) {
    builder_enter((builder_scope)k_parameter(), builder_context(caller), body);
}

static void cancelled_before(void) {
    k_ref caller = builder_cancelled_job();
    enter(caller, builder_returns);
    k_run_all();
}

static void cancelled_in_queue(void) {
    k_ref caller = k_job(NULL);
    enter(caller, builder_returns);
    builder_stop(caller);
    k_run_all();
}

static void cancelled_while_waiting(void) {
    k_ref caller = k_job(NULL);
    enter(caller, builder_waits);
    k_run_all();
    builder_stop(caller);
    k_run_all();
}

static void cancelled_unnoticed(void) {
    k_ref caller = k_job(NULL);
    enter(caller, builder_holds);
    k_run_all();
    builder_stop(caller);
    k_run_all();
    k_resume(k_unpark(), k_int(1));
    k_run_all();
}

static k_result stops_own_job(k_ref caller) {
    builder_stop(builder_job_of(caller));
    return builder_returns(caller);
}

static void cancels_itself(void) {
    k_ref caller = k_job(NULL);
    enter(caller, stops_own_job);
    k_run_all();
    k_log_job_state("caller", caller);
    (void)k_complete(caller);
}

static const k_case cases[] = {
    {"builder/coroutine-scope/runs-for-a-cancelled-caller", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_before, K_WITH(COROUTINE_SCOPE),
     "main  block  value \"value\"  ~BUILDER-25 optional\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/supervisor-scope/runs-for-a-cancelled-caller", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_before, K_WITH(SUPERVISOR_SCOPE),
     "main  block  value \"value\"  ~BUILDER-25 optional\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/same-context-refuses-a-cancelled-caller", "BUILDER-27",
     "context dispatchers jobs builders", cancelled_before, K_WITH(SAME_CONTEXT),
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/same-dispatcher-refuses-a-cancelled-caller", "BUILDER-27",
     "context dispatchers jobs builders", cancelled_before, K_WITH(SAME_DISPATCHER),
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/other-dispatcher-refuses-a-cancelled-caller", "BUILDER-27",
     "context dispatchers jobs builders", cancelled_before, K_WITH(OTHER_DISPATCHER),
     "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/other-dispatcher-cancelled-in-the-queue", "BUILDER-27",
     "context dispatchers jobs builders", cancelled_in_queue, K_WITH(OTHER_DISPATCHER),
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/coroutine-scope/cancelled-while-suspended", "BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_while_waiting,
     K_WITH(COROUTINE_SCOPE),
     "main  waiting\n"
     "main  block  thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/supervisor-scope/cancelled-while-suspended", "BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_while_waiting,
     K_WITH(SUPERVISOR_SCOPE),
     "main  waiting\n"
     "main  block  thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/same-dispatcher-cancelled-while-suspended", "BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_while_waiting,
     K_WITH(SAME_DISPATCHER),
     "main  waiting\n"
     "main  block  thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/coroutine-scope/cancelled-and-loses-the-value", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_unnoticed, K_WITH(COROUTINE_SCOPE),
     "main  holding\n"
     "main  block  value 1\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/other-dispatcher-cancelled-and-loses-the-value", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_unnoticed, K_WITH(OTHER_DISPATCHER),
     "main  holding\n"
     "main  block  value 1\n"
     "main  scope  thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/coroutine-scope/cancels-its-own-job", "BUILDER-22",
     "context dispatchers jobs builders", cancels_itself, K_WITH(COROUTINE_SCOPE),
     "main  block   value \"value\"\n"
     "main  scope   thrown stop  ~BUILDER-40 any-cancellation\n"
     "main  caller  active\n"},
    {"builder/with-context/other-dispatcher-cancelled-while-suspended", "BUILDER-22",
     "context cancellable dispatchers jobs builders", cancelled_while_waiting,
     K_WITH(OTHER_DISPATCHER),
     "main  waiting\n"
     "main  block    thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  scope    thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/supervisor-scope/cancelled-and-loses-the-value", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_unnoticed, K_WITH(SUPERVISOR_SCOPE),
     "main  holding\n"
     "main  block    value 1\n"
     "main  scope    thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/with-context/same-dispatcher-cancelled-and-loses-the-value", "BUILDER-22",
     "context dispatchers jobs builders", cancelled_unnoticed, K_WITH(SAME_DISPATCHER),
     "main  holding\n"
     "main  block    value 1\n"
     "main  scope    thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"builder/supervisor-scope/cancels-its-own-job", "BUILDER-22",
     "context dispatchers jobs builders", cancels_itself, K_WITH(SUPERVISOR_SCOPE),
     "main  block   value \"value\"\n"
     "main  scope   thrown stop  ~BUILDER-40 any-cancellation\n"
     "main  caller  active\n"},
    {"builder/with-context/same-dispatcher-cancels-its-own-job", "BUILDER-22",
     "context dispatchers jobs builders", cancels_itself, K_WITH(SAME_DISPATCHER),
     "main  block   value \"value\"\n"
     "main  scope   thrown stop  ~BUILDER-40 any-cancellation\n"
     "main  caller  active\n"},
    {"builder/with-context/other-dispatcher-cancels-its-own-job", "BUILDER-22",
     "context dispatchers jobs builders", cancels_itself, K_WITH(OTHER_DISPATCHER),
     "main  block   value \"value\"\n"
     "main  scope   thrown stop  ~BUILDER-40 any-cancellation\n"
     "main  caller  active\n"},
};
K_CASES(cases);

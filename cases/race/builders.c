/* The end of a launched child, and of the block of withContext. */
#include "shared.h"

static k_ref parent, stop, task;

static void cancel_parent(void) {
    k_cancel(parent, stop);
}

static k_ref end_child_while_cancelled(k_result outcome) {
    parent = k_job(NULL);
    stop = k_cancellation("stop");
    (void)k_invoke_on_completion(parent, k_logger("parent-completed"));
    k_ref child = k_launch(k_plus(parent, k_logging_handler("reported")), KCTS_START_UNDISPATCHED,
                           suspending(RAW, k_park));
    k_ref continuation = k_unpark();
    k_start_rival(cancel_parent);
    k_resume_with(continuation, outcome);
    k_join_rival();
    return child;
}

static void child_returns(void) {
    k_log_job_state("child", end_child_while_cancelled(k_return_unit()));
}

static void child_fails(void) {
    (void)end_child_while_cancelled(k_throw(k_error("error")));
}

static void child_end_against_cancel(void) {
    k_race(child_returns);
}

static void child_failure_against_cancel(void) {
    k_race(child_fails);
}

static void run_task(void) {
    k_must(k_run(task));
}

static k_result dispatch_to_rival(void *data, const k_ref *arguments) {
    (void)data;
    task = k_keep(arguments[1]);
    k_start_rival(run_task);
    return k_return_unit();
}

static k_result returns_2(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : k_return(k_int(2));
}

static k_result switches_to_rival(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_with_context(k_dispatcher(k_always, dispatch_to_rival, NULL),
                                  k_scope_block(returns_2), f->self));
    return in;
}

static void suspend_while_block_ends(void) {
    k_result started = start_racer(NULL, k_scope_block(switches_to_rival));
    k_join_rival();
    k_log_result("start", started);
}

static void with_context_against_suspension(void) {
    k_race(suspend_while_block_ends);
}

static k_ref lazy;
static bool rival_started;

static k_result logs_body(k_frame *f, k_result in) {
    (void)f;
    k_log("body");
    return in;
}

static void start_lazy(void) {
    rival_started = k_start(lazy);
}

static void start_twice(void) {
    lazy = k_launch(k_unconfined(), KCTS_START_LAZY, k_scope_block(logs_body));
    k_start_rival(start_lazy);
    bool started = k_start(lazy);
    k_join_rival();
    k_log_bool("start", started);
    k_log_bool("rival-start", rival_started);
}

static void start_against_start(void) {
    k_race(start_twice);
}

static void start_twice_with_handler(void) {
    lazy = k_launch(k_unconfined(), KCTS_START_LAZY, k_scope_block(logs_body));
    (void)k_invoke_on_completion(lazy, k_logger("completed"));
    k_start_rival(start_lazy);
    bool started = k_start(lazy);
    k_join_rival();
    k_log_bool("one-started", started != rival_started);
}

static void start_against_start_with_handler(void) {
    k_race(start_twice_with_handler);
}

static k_ref body;

static void end_body(void) {
    k_resume_with(body, k_return_unit());
}

static void attach_while_cancelled_parent_ends(void) {
    parent = k_job(NULL);
    (void)k_launch(parent, KCTS_START_UNDISPATCHED, suspending(RAW, k_park));
    body = k_unpark();
    k_cancel(parent, k_cancellation("stop"));
    k_start_rival(end_body);
    k_ref child = k_job(parent);
    k_join_rival();
    k_log_job_state("child", child);
    k_log_job_state("parent", parent);
}

static void new_child_against_cancelled_end(void) {
    k_race(attach_while_cancelled_parent_ends);
}

static const k_case cases[] = {
    {"race/builders/child-end-against-parent-cancel", "RACE-8", "context threads jobs builders",
     child_end_against_cancel, NULL,
     "thread1  parent-completed  stop\n"
     "main     child             completed\n"
     "or\n"
     "main     parent-completed  stop\n"
     "main     child             completed\n"
     "or\n"
     "thread1  parent-completed  stop\n"
     "main     child             completed,cancelled\n"
     "or\n"
     "main     parent-completed  stop\n"
     "main     child             completed,cancelled\n"},
    {"race/builders/child-failure-against-parent-cancel", "RACE-8", "context threads jobs builders",
     child_failure_against_cancel, NULL,
     "main     reported          error  ~JOB-42 later 1\n"
     "main     parent-completed  error\n"
     "or\n"
     "main     reported          error  ~JOB-42 later 1\n"
     "thread1  parent-completed  error\n"},
    {"race/builders/with-context-against-suspension", "RACE-7", "threads dispatchers builders",
     with_context_against_suspension, NULL,
     "main     start       value 2\n"
     "or\n"
     "thread1  completion  value 2  ~BUILDER-30 any-thread\n"
     "main     start       suspended\n"},
    {"race/builders/start-against-start", "RACE-15", "threads dispatchers jobs builders",
     start_against_start, NULL,
     "main     body\n"
     "main     start        true\n"
     "main     rival-start  false\n"
     "or\n"
     "thread1  body\n"
     "main     start        false\n"
     "main     rival-start  true\n"},
    {"race/builders/start-against-start-with-a-handler", "RACE-15",
     "threads dispatchers jobs builders", start_against_start_with_handler, NULL,
     "main     body\n"
     "main     completed    null\n"
     "main     one-started  true\n"
     "or\n"
     "thread1  body\n"
     "thread1  completed    null\n"
     "main     one-started  true\n"},
    {"race/builders/new-child-against-a-cancelled-parents-end", "RACE-10", "threads jobs builders",
     new_child_against_cancelled_end, NULL,
     "main  child   completed,cancelled\n"
     "main  parent  completed,cancelled\n"},
};
K_RACES(cases);

/* Three threads, where the third meets a state that exists only while the other two race. */
#include "shared.h"

static k_ref continuation, stop, job, handle, children[3];
static bool cancelled;
static int calls, disposed_calls;

static void resume(void) {
    k_resume(continuation, k_int(1));
}

static void cancel(void) {
    cancelled = k_cancel_continuation(continuation, stop);
}

static k_result hand_to_rivals(k_ref given) {
    continuation = k_keep(given);
    k_start_rivals(resume, cancel);
    return k_return_unit();
}

static void suspend_while_resumed_and_cancelled(void) {
    stop = k_cancellation("stop");
    k_result started = start_racer(NULL, suspending(CANCELLABLE, hand_to_rivals));
    k_join_rival();
    k_log_result("start", started);
    k_log_bool("cancel", cancelled);
}

static void install_while_resumed_and_cancelled(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    stop = k_cancellation("stop");
    k_start_rivals(resume, cancel);
    k_must(k_invoke_on_cancellation(continuation, counter(&calls)));
    k_join_rival();
    k_log_int("handler-calls", calls);
}

static void complete_second(void) {
    (void)k_complete(children[1]);
}

static void complete_third(void) {
    (void)k_complete(children[2]);
}

static void end_three_children(void) {
    job = k_job(NULL);
    for (size_t i = 0; i < 3; i++)
        children[i] = k_job(job);
    (void)k_invoke_on_completion(job, k_logger("parent-completed"));
    (void)k_complete(job);
    k_start_rivals(complete_second, complete_third);
    (void)k_complete(children[0]);
    k_join_rival();
}

static void dispose(void) {
    k_dispose(handle);
}

static void complete_job(void) {
    (void)k_complete(job);
}

static void install_while_disposed_and_completed(void) {
    job = k_job(NULL);
    handle = k_invoke_on_completion(job, counter(&disposed_calls));
    k_start_rivals(dispose, complete_job);
    (void)k_invoke_on_completion(job, counter(&calls));
    k_join_rival();
    k_log_int("new-calls", calls);
    k_log_int("disposed-calls", disposed_calls);
}

static void suspension_resume_and_cancel(void) {
    k_race(suspend_while_resumed_and_cancelled);
}

static void handler_resume_and_cancel(void) {
    k_race(install_while_resumed_and_cancelled);
}

static void three_children(void) {
    k_race(end_three_children);
}

static void handler_dispose_and_completion(void) {
    k_race(install_while_disposed_and_completed);
}

static const k_case cases[] = {
    {"race/three/suspension-resume-and-cancel", "RACE-1 RACE-3", "threads cancellable",
     suspension_resume_and_cancel, NULL,
     "main     start       value 1\n"
     "main     cancel      false\n"
     "or\n"
     "thread1  completion  value 1\n"
     "main     start       suspended\n"
     "main     cancel      false\n"
     "or\n"
     "main     start       thrown stop\n"
     "main     cancel      true\n"
     "or\n"
     "thread2  completion  thrown stop\n"
     "main     start       suspended\n"
     "main     cancel      true\n"},
    {"race/three/handler-resume-and-cancel", "RACE-3 RACE-5", "threads cancellable",
     handler_resume_and_cancel, NULL,
     "main     start          suspended\n"
     "thread1  completion     value 1\n"
     "main     handler-calls  0\n"
     "or\n"
     "main     start          suspended\n"
     "thread2  completion     thrown stop\n"
     "main     handler-calls  1\n"},
    {"race/three/children-end", "RACE-9", "threads jobs", three_children, NULL,
     "main     parent-completed  null\n"
     "or\n"
     "thread1  parent-completed  null\n"
     "or\n"
     "thread2  parent-completed  null\n"},
    {"race/three/handler-dispose-and-completion", "RACE-12 RACE-14", "threads jobs",
     handler_dispose_and_completion, NULL,
     "main  new-calls       1\n"
     "main  disposed-calls  0\n"
     "or\n"
     "main  new-calls       1\n"
     "main  disposed-calls  1\n"},
};
K_RACES(cases);

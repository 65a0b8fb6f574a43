/* Main reads what the other thread is changing. */
#include "shared.h"

static k_ref job, continuation, stop;

static void log_flags(bool completed, bool cancelled) {
    k_log_bool("completed", completed);
    k_log_bool("cancelled", cancelled);
}

static void cancel_job(void) {
    k_cancel(job, stop);
}

static void read_flags_of_job(void) {
    job = k_job(NULL);
    stop = k_cancellation("stop");
    k_start_rival(cancel_job);
    bool completed = K_ASK(jobs, is_completed(job));
    bool cancelled = K_ASK(jobs, is_cancelled(job));
    k_join_rival();
    log_flags(completed, cancelled);
}

static void cancel_continuation(void) {
    (void)k_cancel_continuation(continuation, stop);
}

static void read_flags_of_continuation(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    stop = k_cancellation("stop");
    k_start_rival(cancel_continuation);
    bool completed = K_ASK(cancellable, is_completed(continuation));
    bool cancelled = K_ASK(cancellable, is_cancelled(continuation));
    k_join_rival();
    log_flags(completed, cancelled);
}

static void list_children(void) {
    k_ref parent = k_job(NULL);
    job = k_named("leaving", k_job(parent));
    (void)k_named("staying", k_job(parent));
    stop = k_cancellation("stop");
    k_start_rival(cancel_job);
    k_for_each_child(parent, k_logger("child"));
    k_join_rival();
    k_cancel(parent, stop);
}

static void job_flags(void) {
    k_race(read_flags_of_job);
}

static void continuation_flags(void) {
    k_race(read_flags_of_continuation);
}

static void children(void) {
    k_race(list_children);
}

static const k_case cases[] = {
    {"race/look/job-flags-against-cancel", "RACE-13", "threads jobs", job_flags, NULL,
     "main  completed  false\n"
     "main  cancelled  false\n"
     "or\n"
     "main  completed  false\n"
     "main  cancelled  true\n"
     "or\n"
     "main  completed  true\n"
     "main  cancelled  true\n"},
    {"race/look/continuation-flags-against-cancel", "RACE-13", "threads cancellable",
     continuation_flags, NULL,
     "main     start       suspended\n"
     "thread1  completion  thrown stop\n"
     "main     completed   false\n"
     "main     cancelled   false\n"
     "or\n"
     "main     start       suspended\n"
     "thread1  completion  thrown stop\n"
     "main     completed   false\n"
     "main     cancelled   true\n"
     "or\n"
     "main     start       suspended\n"
     "thread1  completion  thrown stop\n"
     "main     completed   true\n"
     "main     cancelled   true\n"},
    {"race/look/children-against-a-childs-end", "RACE-13", "threads jobs", children, NULL,
     "main  child  staying\n"
     "or\n"
     "main  child  leaving\n"
     "main  child  staying\n"
     "or\n"
     "main  child  staying\n"
     "main  child  leaving\n"},
};
K_RACES(cases);

/* Races on a job that already has a child or a handler. A runtime may keep none, one and several
 * in different ways, and ends a job that has waited by another path than one that has not. */
#include "shared.h"

static k_ref job, earlier, exception;
static bool rival_won;
static int earlier_calls, later_calls;

static void cancel_job(void) {
    k_cancel(job, exception);
}

static void complete_job(void) {
    rival_won = k_complete(job);
}

static void complete_earlier(void) {
    (void)k_complete(earlier);
}

static void attach_while_last_child_ends(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    (void)k_complete(job);
    k_start_rival(complete_earlier);
    k_ref child = k_job(job);
    k_join_rival();
    k_log_job_state("parent", job);
    k_log_job_state("child", child);
    (void)k_complete(child);
    k_log_job_state("parent", job);
}

static void attach_while_family_is_cancelled(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    exception = k_cancellation("stop");
    k_start_rival(cancel_job);
    k_ref child = k_job(job);
    k_join_rival();
    k_log_job_state("earlier", earlier);
    k_log_job_state("child", child);
    k_log_job_state("parent", job);
}

static void suspend_while_family_is_cancelled(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    exception = k_cancellation("stop");
    k_ref block = suspending(CANCELLABLE, k_park);
    k_start_rival(cancel_job);
    k_result started = start_racer(job, block);
    k_join_rival();
    k_log_result("start", started);
    k_log_job_state("earlier", earlier);
}

static void complete_parent_twice(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    (void)k_invoke_on_completion(job, k_logger("handler"));
    k_start_rival(complete_job);
    bool won = k_complete(job);
    k_join_rival();
    k_log_bool("one-won", won != rival_won);
    complete_earlier();
}

static void install_beside_a_handler(void) {
    job = k_job(NULL);
    (void)k_invoke_on_completion(job, counter(&earlier_calls));
    k_start_rival(complete_job);
    (void)k_invoke_on_completion(job, counter(&later_calls));
    k_join_rival();
    k_log_int("earlier-calls", earlier_calls);
    k_log_int("later-calls", later_calls);
}

static void install_while_last_child_ends(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    (void)k_complete(job);
    k_start_rival(complete_earlier);
    (void)k_invoke_on_completion(job, k_logger("handler"));
    k_join_rival();
}

static void dispose_of_the_only_handler(void) {
    job = k_job(NULL);
    k_ref handle = k_invoke_on_completion(job, counter(&earlier_calls));
    k_start_rival(complete_job);
    k_dispose(handle);
    k_join_rival();
    k_log_int("calls", earlier_calls);
    k_log_job_state("job", job);
}

static void read_flags_of_parent(void) {
    job = k_job(NULL);
    earlier = k_job(job);
    (void)k_complete(job);
    exception = k_cancellation("stop");
    k_start_rival(cancel_job);
    bool completed = K_ASK(jobs, is_completed(job));
    bool cancelled = K_ASK(jobs, is_cancelled(job));
    k_join_rival();
    k_log_bool("completed-uncancelled", completed && !cancelled);
}

static void new_child_against_last_child(void) {
    k_race(attach_while_last_child_ends);
}

static void new_child_against_cancel(void) {
    k_race(attach_while_family_is_cancelled);
}

static void cancel_against_suspension(void) {
    k_race(suspend_while_family_is_cancelled);
}

static void complete_against_complete(void) {
    k_race(complete_parent_twice);
}

static void second_handler_against_completion(void) {
    k_race(install_beside_a_handler);
}

static void handler_against_last_child(void) {
    k_race(install_while_last_child_ends);
}

static void only_handler_against_completion(void) {
    k_race(dispose_of_the_only_handler);
}

static void flags_against_cancel(void) {
    k_race(read_flags_of_parent);
}

static const k_case cases[] = {
    {"race/family/new-child-against-the-last-childs-end", "RACE-16", "threads jobs",
     new_child_against_last_child, NULL,
     "main  parent  active\n"
     "main  child   active\n"
     "main  parent  completed\n"
     "or\n"
     "main  parent  completed\n"
     "main  child   completed,cancelled\n"
     "main  parent  completed\n"},
    {"race/family/new-child-against-cancel", "RACE-10", "threads jobs", new_child_against_cancel,
     NULL,
     "main  earlier  completed,cancelled\n"
     "main  child    completed,cancelled\n"
     "main  parent   completed,cancelled\n"},
    {"race/family/cancel-against-suspension", "RACE-4", "threads cancellable jobs",
     cancel_against_suspension, NULL,
     "main     start       thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main     earlier     completed,cancelled\n"
     "or\n"
     "thread1  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main     start       suspended\n"
     "main     earlier     completed,cancelled\n"},
    {"race/family/complete-against-complete", "RACE-11", "threads jobs", complete_against_complete,
     NULL,
     "main  one-won  true\n"
     "main  handler  null\n"},
    {"race/family/second-handler-against-completion", "RACE-12", "threads jobs",
     second_handler_against_completion, NULL,
     "main  earlier-calls  1\n"
     "main  later-calls    1\n"},
    {"race/family/handler-against-the-last-childs-end", "RACE-12", "threads jobs",
     handler_against_last_child, NULL,
     "main     handler  null\n"
     "or\n"
     "thread1  handler  null\n"},
    {"race/family/dispose-of-the-only-handler-against-completion", "RACE-14", "threads jobs",
     only_handler_against_completion, NULL,
     "main  calls  0\n"
     "main  job    completed\n"
     "or\n"
     "main  calls  1\n"
     "main  job    completed\n"},
    {"race/family/flags-of-a-waiting-parent-against-cancel", "RACE-13", "threads jobs",
     flags_against_cancel, NULL, "main  completed-uncancelled  false\n"},
};
K_RACES(cases);

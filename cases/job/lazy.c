/* Jobs in the state new, and what starts them. */
#include "shared.h"

static k_ref lazy_in(k_ref context) {
    return k_launch(context, KCTS_START_LAZY, logging_block());
}

static k_ref lazy_on_queue(k_ref parent) {
    k_ref queue = k_queue_dispatcher("queue");
    return lazy_in(parent ? k_plus(parent, queue) : queue);
}

static void starts_once(void) {
    k_ref job = lazy_on_queue(NULL);
    watch("ended", job);
    k_run_all();
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
    k_log_job_state("job", job);
    k_log_bool("start", k_start(job));
    k_run_all();
}

static void cancelled_while_new(void) {
    k_ref job = lazy_on_queue(NULL);
    k_cancel(job, k_cancellation("stop"));
    k_log_bool("start", k_start(job));
    k_run_all();
    k_log_job_state("job", job);
    watch("cause", job);
}

static void under_ending_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref job = lazy_on_queue(parent);
    end_job(parent);
    k_run_all();
    k_log_job_state("job", job);
    k_log_job_state("parent", parent);
    k_log_bool("start", k_start(job));
    k_run_all();
    k_log_job_state("parent", parent);
}

static void started_by_child(void) {
    k_ref job = lazy_on_queue(NULL);
    k_ref child = k_job(job);
    k_log_job_state("job", job);
    k_run_all();
    (void)k_complete(child);
    k_log_job_state("job", job);
}

static void started_by_join(void) {
    k_ref job = lazy_on_queue(NULL);
    start_join(job, NULL);
    k_log_job_state("job", job);
    k_run_all();
}

static void finishes_inside_join(void) {
    start_join(lazy_in(k_unconfined()), NULL);
}

static void ensure_active_while_new(void) {
    k_ref job = lazy_on_queue(NULL);
    k_log_outcome("ensure-active", k_ensure_active(job));
    k_log_job_state("job", job);
    k_cancel(job, NULL);
}

static const k_case cases[] = {
    {"job/new/starts-once", "JOB-1 JOB-7", "dispatchers jobs builders", starts_once, NULL,
     "main  job    none\n"
     "main  start  true\n"
     "main  job    active\n"
     "main  start  false\n"
     "main  body\n"
     "main  ended  null\n"},
    {"job/new/cancelled", "JOB-8 JOB-7", "dispatchers jobs builders", cancelled_while_new, NULL,
     "main  start  false\n"
     "main  job    completed,cancelled\n"
     "main  cause  stop\n"},
    {"job/new/holds-completing-parent", "JOB-10", "context dispatchers jobs builders",
     under_ending_parent, K_WITH(COMPLETE),
     "main  job     none\n"
     "main  parent  active\n"
     "main  start   true\n"
     "main  body\n"
     "main  parent  completed\n"},
    {"job/new/cancelled-by-parent", "JOB-8 JOB-15", "context dispatchers jobs builders",
     under_ending_parent, K_WITH(CANCEL),
     "main  job     completed,cancelled\n"
     "main  parent  completed,cancelled\n"
     "main  start   false\n"
     "main  parent  completed,cancelled\n"},
    {"job/new/started-by-a-child", "JOB-13", "dispatchers jobs builders", started_by_child, NULL,
     "main  job   active\n"
     "main  body\n"
     "main  job   completed\n"},
    {"job/new/started-by-join", "JOB-34", "dispatchers jobs builders", started_by_join, NULL,
     "main  join        suspended\n"
     "main  job         active\n"
     "main  body\n"
     "main  completion  value unit\n"},
    {"job/new/finishes-inside-join", "JOB-34", "dispatchers jobs builders", finishes_inside_join,
     NULL,
     "main  body\n"
     "main  join  value unit\n"},
    {"job/ensure-active/new", "JOB-48 BUILDER-2", "dispatchers jobs builders",
     ensure_active_while_new, NULL,
     "main  ensure-active  thrown IllegalStateException#1  ~JOB-49 or thrown CancellationException#*\n"
     "main  job            none\n"},
};
K_CASES(cases);

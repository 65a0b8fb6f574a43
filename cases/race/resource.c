/* A value that must be closed races with its job's cancellation: someone must get it, once. */
#include "shared.h"

static k_ref job, stop;

static void cancel_job(void) {
    k_cancel(job, stop);
}

static void resume_while_cancelled(void) {
    job = k_job(NULL);
    stop = k_cancellation("stop");
    k_ref continuation =
        suspended_continuation(CANCELLABLE, k_plus(job, k_queue_dispatcher("queue")));
    k_start_rival(cancel_job);
    k_must(k_resume_on_cancellation(continuation, k_int(1), k_logger("on-cancellation")));
    k_run_all();
    k_join_rival();
    k_run_all();
}

static void resume_against_job_cancel(void) {
    k_race(resume_while_cancelled);
}

static const k_case cases[] = {
    {"race/resource/resume-against-job-cancel", "RACE-3",
     "context threads cancellable on-cancellation dispatchers jobs", resume_against_job_cancel,
     NULL,
     "main  start            suspended\n"
     "main  completion       value 1\n"
     "or\n"
     "main  start            suspended\n"
     "main  on-cancellation  stop  ~CANCELLABLE-34 any-cancellation  ~CANCELLABLE-41 any-thread  ~CANCELLABLE-41 later 1\n"
     "main  completion       thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_RACES(cases);

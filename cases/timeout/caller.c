/* The caller's job and the scope's: what passes between them, and what does not. */
#include "shared.h"

static k_ref start_under(k_ref job, k_ref block) {
    start_block(k_plus(job, k_clock_dispatcher("clock")), block);
    return job;
}

static void stop(k_ref job) {
    k_cancel(job, k_cancellation("stop"));
}

static k_result look_around(k_ref context) {
    (void)k_named("scope", k_get(context, k_job_key()));
    k_log_value("dispatcher", k_get(context, k_interceptor_key()));
    k_for_each_child(k_lookup("job"), k_logger("child"));
    return k_throw(k_error("error"));
}

static void has_a_child_job(void) {
    k_ref job =
        start_under(k_named("job", k_job(NULL)), limited(THROWING, 100, acting(look_around)));
    k_log_job_state("scope", k_lookup("scope"));
    k_log_job_state("job", job);
    (void)k_complete(job);
}

static void survives_a_timeout(void) {
    k_ref job = start_under(k_job(NULL), limited(THROWING, 100, waiting(NULL)));
    k_advance(100);
    k_run_all();
    k_log_job_state("job", job);
    (void)k_complete(job);
}

static void cancelled_meanwhile(void) {
    stop(start_under(k_job(NULL), limited(OR_NULL, 100, waiting("block"))));
    k_run_all();
}

static void cancelled_then_expired(void) {
    stop(start_under(k_job(NULL), limited(OR_NULL, 100, waiting("block"))));
    k_advance(100);
    k_run_all();
}

static void cancelled_before(void) {
    k_ref job = k_job(NULL);
    stop(job);
    (void)start_under(job, limited(THROWING, 100, acting(give_result)));
}

static const k_case cases[] = {
    {"timeout/caller/block-fails-in-a-child-job", "TIMEOUT-1",
     "context interception delay timeouts jobs", has_a_child_job, NULL,
     "main  set-timeout    100\n"
     "main  dispatcher     clock\n"
     "main  child          scope\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  start          thrown error\n"
     "main  scope          completed,cancelled\n"
     "main  job            active\n"},
    {"timeout/caller/stays-active-after-a-timeout", "TIMEOUT-5",
     "context cancellable dispatchers delay timeouts jobs", survives_a_timeout, NULL,
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   thrown TimeoutCancellationException#1\n"
     "main  job          active\n"},
    {"timeout/caller/cancelled-meanwhile", "TIMEOUT-13",
     "context cancellable dispatchers delay timeouts jobs", cancelled_meanwhile, NULL,
     "main  set-timeout    100\n"
     "main  start          suspended\n"
     "main  block          thrown stop  ~JOB-17 any-cancellation ~CANCELLABLE-34 any-cancellation\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later ~TIMEOUT-2 earlier 1\n"
     "main  completion     thrown stop  ~JOB-17 any-cancellation ~BUILDER-40 any-cancellation\n"},
    {"timeout/caller/cancelled-then-expired", "TIMEOUT-14",
     "context cancellable dispatchers delay timeouts jobs", cancelled_then_expired, NULL,
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  block        thrown stop\n"
     "main  completion   thrown stop\n"},
    {"timeout/caller/cancelled-before", "TIMEOUT-14", "context delay timeouts jobs",
     cancelled_before, NULL,
     "main  set-timeout    100\n"
     "main  block\n"
     "main  clear-timeout  100\n"
     "main  start          thrown stop\n"},
};
K_CASES(cases);

/* Two threads on one job. Only the main thread logs, once both have finished. */
#include "shared.h"

enum {
    ROUNDS = 100
};

static void race(void (*one)(void), void (*other)(void)) {
    k_thread *first = k_spawn("thread1", one);
    k_thread *second = k_spawn("thread2", other);
    k_join_thread(first);
    k_join_thread(second);
}

/* Each thread waits here for the other. */
static k_ref meet(const char *mine, const char *theirs, const char *object) {
    k_ref found = k_lookup(object);
    k_signal(mine);
    k_await_signal(theirs);
    return found;
}

static bool completed;
static bool failed;
static int handler_calls;

static void complete(void) {
    completed = k_complete(meet("one", "other", "job"));
}

static void fail(void) {
    failed = k_complete_exceptionally(meet("other", "one", "job"), k_error("error"));
}

static void complete_or_fail(void) {
    for (int i = 0; i < ROUNDS; i++) {
        k_ref job = k_named("job", k_job(NULL));
        race(complete, fail);
        k_log_bool("complete", completed);
        k_log_bool("fail", failed);
        watch("cause", job);
        k_end_round();
    }
}

static k_result count_call(k_ref cause) {
    (void)cause;
    handler_calls++;
    return k_return_unit();
}

static void install(void) {
    (void)k_invoke_on_completion(meet("other", "one", "job"), k_lambda(count_call));
}

static void complete_or_install(void) {
    for (int i = 0; i < ROUNDS; i++) {
        handler_calls = 0;
        (void)k_named("job", k_job(NULL));
        race(complete, install);
        k_log_int("calls", handler_calls);
        k_end_round();
    }
}

static void attach(void) {
    (void)k_named("child", k_job(meet("other", "one", "job")));
}

static void complete_or_attach(void) {
    for (int i = 0; i < ROUNDS; i++) {
        k_ref job = k_named("job", k_job(NULL));
        race(complete, attach);
        k_log_job_state("job", job);
        k_log_job_state("child", k_lookup("child"));
        (void)k_complete(k_lookup("child"));
        k_log_job_state("job", job);
        k_end_round();
    }
}

static void cancel(void) {
    k_cancel(meet("one", "other", "job"), NULL);
}

static void cancel_or_attach(void) {
    for (int i = 0; i < ROUNDS; i++) {
        k_ref job = k_named("job", k_job(NULL));
        race(cancel, attach);
        k_log_job_state("job", job);
        k_log_job_state("child", k_lookup("child"));
        k_end_round();
    }
}

static void fail_one_child(void) {
    k_resume_with_exception(meet("one", "other", "one-body"), k_error("one"));
}

static void fail_other_child(void) {
    k_resume_with_exception(meet("other", "one", "other-body"), k_error("other"));
}

static void two_failures(void) {
    for (int i = 0; i < ROUNDS; i++) {
        k_ref job = k_job(NULL);
        (void)async_parked(job);
        (void)k_named("one-body", k_unpark());
        (void)async_parked(job);
        (void)k_named("other-body", k_unpark());
        race(fail_one_child, fail_other_child);
        k_log_value("cause", cause_of(job));
        log_suppressed(cause_of(job));
        k_end_round();
    }
}

static const k_case cases[] = {
    {"job/race/complete-and-fail", "JOB-50 JOB-5", complete_or_fail, 0,
     "main  complete  true\n"
     "main  fail      false\n"
     "main  cause     null\n"
     "or\n"
     "main  complete  false\n"
     "main  fail      true\n"
     "main  cause     error\n"},
    {"job/race/complete-and-install", "JOB-50 JOB-26", complete_or_install, 0, "main  calls  1\n"},
    {"job/race/complete-and-attach", "JOB-50 JOB-12", complete_or_attach, 0,
     "main  job    active\n"
     "main  child  active\n"
     "main  job    completed\n"
     "or\n"
     "main  job    completed\n"
     "main  child  completed,cancelled\n"
     "main  job    completed\n"},
    {"job/race/cancel-and-attach", "JOB-50 JOB-11", cancel_or_attach, 0,
     "main  job    completed,cancelled\n"
     "main  child  completed,cancelled\n"},
    {"job/race/two-failures", "JOB-50 JOB-20", two_failures, 0,
     "main  cause       one\n"
     "main  suppressed  other\n"
     "main  suppressed  null\n"
     "or\n"
     "main  cause       other\n"
     "main  suppressed  one\n"
     "main  suppressed  null\n"},
};
K_RACES(cases, "core exceptions threads jobs builders");

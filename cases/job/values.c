/* A deferred passes any value on without looking at it. */
#include "shared.h"

/* One caller waits for the value, and another comes when it is there. */
static void pass(k_ref value) {
    k_ref deferred = k_deferred(NULL);
    start_await(deferred, NULL);
    k_log_bool("complete", k_complete_with(deferred, k_return(value)));
    k_log_job_state("deferred", deferred);
    start_await(deferred, NULL);
}

static void touchy(void) {
    pass(k_touchy());
}

static void liar(void) {
    pass(k_liar());
}

static void cancellation(void) {
    pass(k_cancellation("stop"));
}

static void failed_deferred(void) {
    k_ref inner = k_named("inner", k_deferred(NULL));
    (void)k_complete_with(inner, k_throw(k_error("error")));
    pass(inner);
}

/* On Kotlin/JVM such a handle is also the state of an active job. */
static void handle(void) {
    k_ref other = k_job(NULL);
    pass(k_named("handle", watch("other", other)));
    (void)k_complete(other);
}

static const k_case cases[] = {
    {"job/await/value-whose-equals-throws", "JOB-35 JOB-36", "jobs deferred equality", touchy, NULL,
     "main  await       suspended\n"
     "main  completion  value touchy\n"
     "main  complete    true\n"
     "main  deferred    completed\n"
     "main  await       value touchy\n"},
    {"job/await/value-that-equals-everything", "JOB-35 JOB-36", "jobs deferred equality", liar,
     NULL,
     "main  await       suspended\n"
     "main  completion  value liar\n"
     "main  complete    true\n"
     "main  deferred    completed\n"
     "main  await       value liar\n"},
    {"job/await/cancellation-as-value", "JOB-35 JOB-36", "jobs deferred", cancellation, NULL,
     "main  await       suspended\n"
     "main  completion  value stop\n"
     "main  complete    true\n"
     "main  deferred    completed\n"
     "main  await       value stop\n"},
    {"job/await/deferred-as-value", "JOB-35 JOB-36", "jobs deferred", failed_deferred, NULL,
     "main  await       suspended\n"
     "main  completion  value inner\n"
     "main  complete    true\n"
     "main  deferred    completed\n"
     "main  await       value inner\n"},
    {"job/await/handle-as-value", "JOB-35 JOB-36", "jobs deferred", handle, NULL,
     "main  await       suspended\n"
     "main  completion  value handle\n"
     "main  complete    true\n"
     "main  deferred    completed\n"
     "main  await       value handle\n"
     "main  other       null\n"},
};
K_CASES(cases);

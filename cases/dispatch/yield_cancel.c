/* yield under a job that is cancelled, before the call or while its task waits. */
#include "shared.h"

enum {
    NO_DISPATCHER,
    UNCONFINED,
    QUEUE
};

static void cancelled_before(void) {
    k_ref job = k_job(NULL);
    k_cancel(job, k_cancellation("stop"));
    k_ref dispatchers[] = {k_empty_context(), k_unconfined(), k_queue_dispatcher("queue")};
    start_in_place(k_plus(job, dispatchers[k_parameter()]), yielding("a", 2));
}

static void cancelled_while_queued(void) {
    k_ref job = k_job(NULL);
    start_in_place(k_plus(job, k_queue_dispatcher("queue")), yielding("a", 3));
    (void)k_run_next();
    k_cancel(job, k_cancellation("stop"));
    k_log("job-cancelled");
    k_run_all();
}

static const k_case cases[] = {
    {"dispatch/yield/cancelled-before-without-dispatcher", "DISPATCH-17",
     "context dispatchers jobs", cancelled_before, K_WITH(NO_DISPATCHER),
     "main  a      1\n"
     "main  start  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"dispatch/yield/cancelled-before-unconfined", "DISPATCH-17", "context dispatchers jobs",
     cancelled_before, K_WITH(UNCONFINED),
     "main  a      1\n"
     "main  start  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"dispatch/yield/cancelled-before-on-queue", "DISPATCH-17", "context dispatchers jobs",
     cancelled_before, K_WITH(QUEUE),
     "main  a      1\n"
     "main  start  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"dispatch/yield/cancelled-while-queued", "DISPATCH-17", "context dispatchers jobs",
     cancelled_while_queued, NULL,
     "main  a              1\n"
     "main  start          suspended\n"
     "main  a              2\n"
     "main  job-cancelled\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_CASES(cases);

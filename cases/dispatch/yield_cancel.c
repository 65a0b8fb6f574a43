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

static k_result logs_its_yield(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield(f->self));
    k_log_ending("yield", in);
    return k_return_unit();
}

/* The first yield waits while the job ends, and the second comes afterwards. */
static void job_ends(void) {
    k_ref job = k_job(NULL);
    k_ref context = k_plus(job, k_dispatcher(k_never, keep_task, NULL));
    start_in_place(context, k_function(logs_its_yield));
    (void)k_complete_exceptionally(job, k_parameter() ? k_error("failure") : NULL);
    k_must(k_run(k_lookup("task")));
    start_in_place(context, k_function(logs_its_yield));
}

static const char both_are_cancelled[] =
    "main  dispatch\n"
    "main  start       suspended\n"
    "main  yield       cancelled\n"
    "main  completion  value unit\n"
    "main  yield       cancelled\n"
    "main  start       value unit\n";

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
    {"dispatch/yield/job-fails", "DISPATCH-17", "context dispatchers jobs", job_ends, K_WITH(true),
     both_are_cancelled},
    {"dispatch/yield/job-completes", "DISPATCH-17", "context dispatchers jobs", job_ends,
     K_WITH(false), both_are_cancelled},
};
K_CASES(cases);

/* Cancellation on a dispatcher with threads: by the job, and by closing the dispatcher. */
#include "shared.h"

static void suspend_on(k_ref dispatcher, k_body *body) {
    k_ref completion = signalling_completion(k_plus(k_named("job", k_job(NULL)), dispatcher));
    k_log_result("start", k_start_unintercepted_or_return(k_function(body), NULL, completion));
}

static void cancel_on(k_ref dispatcher) {
    suspend_on(dispatcher, waits_cancellably);
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_await_signal("done");
}

static void cancelled_on_single_thread(void) {
    k_ref single = k_single_thread();
    cancel_on(single);
    k_close(single);
}

static void cancelled_on_default(void) {
    cancel_on(k_default_dispatcher());
}

enum {
    PLAIN,
    CANCELLABLE
};

static void resumed_after_close(void) {
    k_ref single = k_single_thread();
    suspend_on(single, k_parameter() == CANCELLABLE ? waits_cancellably : waits);
    k_close(single);
    if (k_is_thrown(k_try_resume_with(k_unpark(), k_return(k_string("value"))))) {
        k_log("refused");
        return;
    }
    k_await_signal("done");
    k_log_job_state("job", k_lookup("job"));
}

static void resume_and_cancel_job(void) {
    k_resume(k_unpark(), k_string("value"));
    k_cancel(k_lookup("job"), k_cancellation("stop"));
}

/* The thread is busy with the canceller, so the value has to wait. */
static void cancelled_in_the_queue(void) {
    k_ref single = k_single_thread();
    suspend_on(single, waits_cancellably);
    start_quietly(single, block_of(resume_and_cancel_job));
    k_await_signal("done");
    k_close(single);
}

static const k_case cases[] = {
    {"dispatch/single-thread/cancelled-on-its-thread", "DISPATCH-18",
     "context threads cancellable jobs executors", cancelled_on_single_thread, NULL,
     "main     start       suspended\n"
     "runtime  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"dispatch/default/cancelled-on-the-pool", "DISPATCH-23",
     "context threads cancellable jobs executors", cancelled_on_default, NULL,
     "main     start       suspended\n"
     "runtime  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
    {"dispatch/single-thread/plain-resume-after-close", "DISPATCH-22",
     "safe context threads jobs executors", resumed_after_close, K_WITH(PLAIN),
     "main     before\n"
     "main     start       suspended\n"
     "runtime  completion  value \"value\"\n"
     "main     job         completed,cancelled\n"
     "or ~DISPATCH-34\n"
     "main     before\n"
     "main     start       suspended\n"
     "main     refused\n"},
    {"dispatch/single-thread/cancellable-resume-after-close", "DISPATCH-22",
     "context threads cancellable jobs executors", resumed_after_close, K_WITH(CANCELLABLE),
     "main     start       suspended\n"
     "runtime  completion  thrown CancellationException#1\n"
     "main     job         completed,cancelled\n"
     "or ~DISPATCH-34\n"
     "main     start       suspended\n"
     "main     refused\n"},
    {"dispatch/single-thread/cancelled-in-the-queue", "CANCELLABLE-21 DISPATCH-18",
     "create context threads cancellable jobs executors", cancelled_in_the_queue, NULL,
     "main     start       suspended\n"
     "runtime  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"},
};
K_CASES(cases);

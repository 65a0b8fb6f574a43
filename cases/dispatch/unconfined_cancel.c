/* Cancelling an unconfined coroutine, outside the event loop and while it waits there. */
#include "shared.h"

static k_ref unconfined_job(void) {
    return k_plus(k_named("job", k_job(NULL)), k_unconfined());
}

static void cancel_job(void) {
    k_cancel(k_lookup("job"), k_cancellation("stop"));
    k_log("job-cancelled");
}

static void throws_inside_cancel(void) {
    start_in_place(unconfined_job(), k_function(waits_cancellably));
    cancel_job();
}

static void resume_and_cancel_job(void) {
    k_resume(k_unpark(), k_string("value"));
    cancel_job();
}

enum {
    UNCONFINED,
    NO_DISPATCH_NEEDED
};

static void cancelled_in_the_queue(void) {
    k_ref dispatcher =
        k_parameter() == UNCONFINED ? k_unconfined() : k_dispatcher(k_never, keep_task, NULL);
    start_in_place(k_plus(k_named("job", k_job(NULL)), dispatcher), k_function(waits_cancellably));
    start_quietly(dispatcher, block_of(resume_and_cancel_job));
}

static void start_yielder_and_canceller(void) {
    start_quietly(unconfined_job(), yielding("a", 2));
    start_quietly(k_unconfined(), block_of(cancel_job));
}

static void cancelled_while_yielding(void) {
    start_quietly(k_unconfined(), block_of(start_yielder_and_canceller));
}

static const k_case cases[] = {
    {"dispatch/unconfined/throws-inside-cancel", "DISPATCH-9",
     "context cancellable dispatchers jobs", throws_inside_cancel, NULL,
     "main  start          suspended\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  job-cancelled\n"},
    {"dispatch/unconfined/cancelled-in-the-queue", "DISPATCH-13",
     "create context cancellable dispatchers jobs", cancelled_in_the_queue, K_WITH(UNCONFINED),
     "main  start          suspended\n"
     "main  job-cancelled\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  start          suspended\n"
     "main  completion     value \"value\"\n"
     "main  job-cancelled\n"},
    {"dispatch/unconfined/cancelled-while-yielding", "DISPATCH-13",
     "create context dispatchers jobs", cancelled_while_yielding, NULL,
     "main  a              1  ~DISPATCH-12 later 1\n"
     "main  job-cancelled\n"
     "main  failed         stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  a              1\n"
     "main  a              2\n"
     "main  job-cancelled\n"},
    {"dispatch/supplied/cancelled-in-the-event-loop", "DISPATCH-13 DISPATCH-2",
     "create context cancellable dispatchers jobs", cancelled_in_the_queue,
     K_WITH(NO_DISPATCH_NEEDED),
     "main  start          suspended\n"
     "main  job-cancelled\n"
     "main  completion     thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "or ~DISPATCH-12\n"
     "main  start          suspended\n"
     "main  completion     value \"value\"\n"
     "main  job-cancelled\n"},
};
K_CASES(cases);

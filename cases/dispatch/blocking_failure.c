/* How runBlocking ends when it fails or is cancelled, with a child that is slow to clean up. */
#include "shared.h"

static const k_step *slow_child(void) {
    k_code cleanup =
        k_steps(s_with_context(k_non_cancellable(), k_steps(s_yield())), s_log("cleaned-up"));
    return s_launch(NULL, KCTS_START_UNDISPATCHED, k_steps(s_finally(k_steps(s_stall()), cleanup)));
}

static void block_under(k_ref parent, k_ref dispatcher, k_code code) {
    k_ref context = k_plus(k_plus(parent, k_logging_handler("reported")), dispatcher);
    k_log_ending("run-blocking", k_run_blocking(context, k_function_of(K_IN_SCOPE, code)));
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void block_fails(void) {
    k_ref dispatcher = k_parameter() ? k_default_dispatcher() : k_empty_context();
    block_under(k_job(NULL), dispatcher, k_steps(slow_child(), s_throw("error")));
}

static void child_fails_after_the_block(void) {
    block_under(k_job(NULL), k_empty_context(),
                k_steps(slow_child(), s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_throw("error"))),
                        s_value(k_string("value"))));
}

static void block_cancels_itself(void) {
    block_under(k_job(NULL), k_empty_context(), k_steps(slow_child(), s_cancel_self(), s_stall()));
}

static void parent_cancelled_elsewhere(void) {
    k_ref parent = k_job(NULL);
    const k_step *canceller =
        s_launch(k_default_dispatcher(), KCTS_START_DEFAULT, k_steps(s_cancel(parent)));
    k_ref block = k_function_of(K_IN_SCOPE, k_steps(slow_child(), canceller, s_stall()));
    k_log_ending("run-blocking", k_run_blocking(parent, block));
}

static const char fails_after_cleanup[] =
    "main  cleaned-up\n"
    "main  run-blocking  thrown error\n"
    "main  parent        active\n";

static const k_case cases[] = {
    {"dispatch/blocking/failed-block-waits-for-cleanup", "DISPATCH-26 DISPATCH-29",
     "context cancellable dispatchers jobs builders blocking", block_fails, K_WITH(false),
     fails_after_cleanup},
    {"dispatch/blocking/failed-block-waits-on-given-dispatcher",
     "DISPATCH-26 DISPATCH-28 DISPATCH-29",
     "context threads cancellable dispatchers jobs builders executors blocking", block_fails,
     K_WITH(true),
     "runtime  cleaned-up\n"
     "main     run-blocking  thrown error\n"
     "main     parent        active\n"},
    {"dispatch/blocking/child-fails-after-the-block", "DISPATCH-26 DISPATCH-29",
     "context cancellable dispatchers jobs builders blocking", child_fails_after_the_block, NULL,
     fails_after_cleanup},
    {"dispatch/blocking/cancels-only-its-own-job", "DISPATCH-24 DISPATCH-26 DISPATCH-29",
     "context cancellable dispatchers jobs builders blocking", block_cancels_itself, NULL,
     "main  cleaned-up\n"
     "main  run-blocking  cancelled\n"
     "main  parent        active\n"},
    {"dispatch/blocking/parent-cancelled-by-another-thread", "DISPATCH-26 DISPATCH-29",
     "context threads cancellable dispatchers jobs builders executors blocking",
     parent_cancelled_elsewhere, NULL,
     "main  cleaned-up\n"
     "main  run-blocking  cancelled\n"},
};
K_CASES(cases);

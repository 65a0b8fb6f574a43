/* A dispatcher that throws when a coroutine comes back to it. */
#include <case.h>

static void exception_is_reported_as_it_is(void) {
    k_ref queue = k_queue_dispatcher("queue");
    k_ref end = k_completion(k_plus(k_logging_handler("reported"), k_refusing_dispatcher()));
    k_log_result("start",
                 k_start_unintercepted_or_return(
                     k_function_of(
                         0, k_steps(s_with_context(queue, k_steps(s_log("there"))), s_log("back"))),
                     NULL, end));
    k_run_all_catching();
}

static const k_case cases[] = {
    {"dispatch/refusing/exception-is-reported-as-it-is", "DISPATCH-37",
     "context dispatchers jobs builders", exception_is_reported_as_it_is, NULL,
     "main  start     suspended\n"
     "main  there\n"
     "main  reported  refused\n"},
};
K_CASES(cases);

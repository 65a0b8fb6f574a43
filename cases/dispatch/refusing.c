/* A dispatcher that throws when a coroutine comes back to it. */
#include <case.h>

static void exception_is_reported_as_it_is(void) {
    k_ref queue = k_queue_dispatcher("queue");
    k_launch(k_plus(k_logging_handler("reported"), k_refusing_dispatcher()),
             KCTS_START_UNDISPATCHED,
             k_function_of(K_IN_SCOPE,
                           k_steps(s_with_context(queue, k_steps(s_log("there"))), s_log("back"))));
    k_run_all();
}

static const k_case cases[] = {
    {"dispatch/refusing/exception-is-reported-as-it-is", "DISPATCH-37",
     "context dispatchers jobs builders", exception_is_reported_as_it_is, NULL,
     "main  there\n"
     "main  reported  refused\n"},
};
K_CASES(cases);

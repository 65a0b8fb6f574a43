/* An interrupt of the thread that is in runBlocking. */
#include <case.h>

static void cancels_the_coroutine(void) {
    k_ref thread = k_current_thread();
    k_log_ending(
        "blocking",
        k_run_blocking(NULL,
                       k_function_of(K_IN_SCOPE, k_steps(s_finally(k_steps(s_interrupt(thread),
                                                                           s_await_cancellation()),
                                                                   k_steps(s_log("cleanup")))))));
    k_log_value("interrupted", k_interrupted());
}

static void waits_for_the_children(void) {
    k_ref thread = k_current_thread();
    k_log_ending(
        "blocking",
        k_run_blocking(
            NULL, k_function_of(
                      K_IN_SCOPE,
                      k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED,
                                       k_steps(s_finally(
                                           k_steps(s_await_cancellation()),
                                           k_steps(s_with_context(k_non_cancellable(),
                                                                  k_steps(s_yield(), s_log("child"),
                                                                          s_signal("ended"))))))),
                              s_launch(k_default_dispatcher(), KCTS_START_DEFAULT,
                                       k_steps(s_interrupt(thread)))))));
    k_log_value("interrupted", k_interrupted());
    k_await_signal("ended");
}

static void reaches_another_dispatcher(void) {
    k_ref thread = k_current_thread();
    k_code block = k_steps(s_finally(k_steps(s_interrupt(thread), s_await_cancellation()),
                                     k_steps(s_log("cleanup"), s_signal("ended"))));
    k_result outcome = k_run_blocking(k_default_dispatcher(), k_function_of(K_IN_SCOPE, block));
    k_interrupted();
    k_await_signal("ended");
    k_log_ending("blocking", outcome);
}

static const k_case cases[] = {
    {"pool/interrupt/cancels-the-coroutine", "POOL-11", "blocking job-helpers interruption",
     cancels_the_coroutine, NULL,
     "main  cleanup\n"
     "main  blocking     thrown Throwable#1\n"
     "main  interrupted  false  ~POOL-14 or true\n"},
    {"pool/interrupt/waits-for-the-children", "POOL-11",
     "context threads dispatchers jobs builders executors blocking job-helpers interruption",
     waits_for_the_children, NULL,
     "main  child\n"
     "main  blocking     thrown Throwable#1\n"
     "main  interrupted  false  ~POOL-14 or true\n"},
    {"pool/interrupt/reaches-another-dispatcher", "POOL-11",
     "threads executors blocking job-helpers interruption", reaches_another_dispatcher, NULL,
     "runtime  cleanup\n"
     "main     blocking  thrown Throwable#1\n"},
};
K_CASES(cases);

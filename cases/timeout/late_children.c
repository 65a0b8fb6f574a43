/* Children that the block of withTimeout launches when its time has run out. */
#include <case.h>

static void in_the_cleanup(void) {
    k_code slow_to_end =
        k_steps(s_with_context(k_non_cancellable(), k_steps(s_delay(10), s_log("child-ends"))));
    k_code cleanup =
        k_steps(s_launch(k_empty_context(), KCTS_START_DEFAULT, k_steps(s_log("started"))),
                s_launch(k_empty_context(), KCTS_START_UNDISPATCHED,
                         k_steps(s_finally(k_steps(s_delay(100)), slow_to_end))));
    k_call_in("call", k_timed_scope_of(NULL),
              k_steps(s_with_timeout(10, k_steps(s_finally(k_steps(s_delay(100)), cleanup)))));
    k_pass_until(30);
}

static const k_case cases[] = {
    {"timeout/late-children/are-cancelled-and-waited-for", "TIMEOUT-3 JOB-11",
     "context cancellable dispatchers delay timeouts jobs builders", in_the_cleanup, NULL,
     "main  child-ends\n"
     "main  call  thrown TimeoutCancellationException#1\n"
     "main  time  30\n"},
};
K_CASES(cases);

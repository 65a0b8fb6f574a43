/* The coroutine of runBlocking ends on another thread, in each way, while the blocked one sleeps.
 */
#include "shared.h"

static void block_on_default(const char *kind, k_ref parent, k_code code) {
    k_ref context = k_plus(parent, k_default_dispatcher());
    k_log_ending(kind, k_run_blocking(context, k_function_of(K_IN_SCOPE | K_GIVES_UNIT, code)));
}

static void each_ending(void) {
    const k_step *later = s_delay(3);
    k_ref parent = k_job(NULL);
    block_on_default("returns", NULL, k_steps(later));
    block_on_default("fails", NULL, k_steps(later, s_throw("error")));
    block_on_default("cancels-itself", NULL, k_steps(later, s_cancel_self()));
    block_on_default("throws-a-cancellation", NULL,
                     k_steps(later, s_rethrow(k_cancellation("stop"))));
    block_on_default("parent-is-cancelled", parent, k_steps(later, s_cancel(parent)));
    block_on_default("child-fails", NULL,
                     k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(later, s_throw("error")))));
}

static const k_case cases[] = {
    {"dispatch/blocking/each-ending-elsewhere-wakes-it", "DISPATCH-28 DISPATCH-26 DISPATCH-29",
     "context threads delay jobs builders executors blocking timers", each_ending, NULL,
     "main  returns                value unit\n"
     "main  fails                  thrown error\n"
     "main  cancels-itself         cancelled\n"
     "main  throws-a-cancellation  cancelled\n"
     "main  parent-is-cancelled    cancelled\n"
     "main  child-fails            thrown error\n"},
};
K_CASES(cases);

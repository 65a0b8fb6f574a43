/* delay in real time under an interceptor that is no dispatcher, and so has no clock. */
#include "shared.h"

static k_result hand_over(k_ref wrapped, k_result result) {
    (void)result;
    (void)k_park(wrapped);
    k_signal("done");
    return k_return_unit();
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, hand_over));
}

static k_result ignore(k_ref wrapper) {
    (void)wrapper;
    return k_return_unit();
}

static void intercepted(void) {
    start_short_delay(k_interceptor(wrap, ignore));
    k_await_signal("done");
    k_resume(k_unpark(), k_unit());
}

static const k_case cases[] = {
    {"delay/timers/continues-through-a-plain-interceptor", "DELAY-7 CANCELLABLE-6",
     "interception threads delay timers", intercepted, NULL,
     "main  start       suspended\n"
     "main  completion  value unit\n"
     "main  waited      true\n"},
};
K_CASES(cases);

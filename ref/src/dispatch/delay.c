/* delay: a cancellable suspension that a clock resumes. */
#include "dispatcher.h"

/* [DELAY-1, DELAY-4, DELAY-17] */
static kont_exception *ask_clock(void *data, kont_continuation *continuation) {
    int64_t millis = *(int64_t *)data;
    if (millis == INT64_MAX) {
        return NULL;
    }
    kont__dispatcher *clock = kont__clock_of(continuation->object.context);
    return clock->type->schedule_resume_after_delay((kont_context *)clock, millis, continuation);
}

/* [DELAY-3, DELAY-18] */
kont_result kont_delay(int64_t millis, kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    if (millis <= 0) {
        return kont_success(kont_unit());
    }
    return kont_suspend_cancellable_coroutine(caller, ask_clock, &millis);
}

/* [AWAIT-6] */
kont_result kont_await_cancellation(kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    return kont_delay(INT64_MAX, caller);
}

/* [DELAY-19] */
int64_t kont_delay_millis(int64_t nanos) {
    return nanos > 0 ? (nanos - 1) / 1000000 + 1 : 0;
}

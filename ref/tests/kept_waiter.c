#include "kept_waiter.h"

kont_continuation *waiter;

kont_exception *keep_waiter(void *data, kont_continuation *continuation) {
    (void)data;
    waiter = kont_retain(continuation);
    return NULL;
}

KONT_ROUTINE(suspends_cancellably, .arity = 0) {
    return kont_suspend_cancellable_coroutine(call->frame, keep_waiter, NULL);
}

const kont_routine *const waits_cancellably = &suspends_cancellably;

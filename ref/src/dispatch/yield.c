/* yield. */
#include "dispatched.h"
#include "thread_loop.h"

/* [DISPATCH-14, DISPATCH-15, DISPATCH-16, DISPATCH-17, DISPATCH-33, DISPATCH-39, DISPATCH-40] */
static kont_result yield(void *unused, kont_continuation *caller) {
    (void)unused;
    kont_continuation *intercepted;
    kont_exception *thrown = kont_ensure_active(caller->object.context);
    if (thrown || (thrown = kont_intercepted(caller, &intercepted))) {
        return kont_failure(thrown);
    }
    bool unconfined = kont__last_element(caller->object.context) == kont_dispatchers_unconfined();
    if (kont__type_of(intercepted) != KONT__DISPATCHED ||
        (unconfined && !kont__unconfined_has_tasks())) {
        return kont_success(kont_unit()); /* There is nobody to yield to. */
    }
    kont__dispatched *self = (kont__dispatched *)intercepted;
    kont__dispatched_load(self, KONT__CANCELLABLE_RESULT, kont_success(kont_unit()));
    bool needed; /* Any other dispatcher is asked, and gets the task whatever it answers. */
    if (unconfined) {
        kont__unconfined_push(&self->task);
    } else if ((thrown = kont__is_dispatch_needed(self, &needed)) ||
               (thrown = kont__dispatch(self))) {
        kont__dispatched_load(self, KONT__NO_CARGO, kont_success(kont_null()));
        return kont_failure(thrown);
    }
    return kont_suspended();
}

kont_result kont_yield(kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    return kont_suspend_unintercepted_or_return(caller, yield, NULL);
}

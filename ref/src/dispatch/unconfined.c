/* Dispatchers.Unconfined. */
#include "thread_loop.h"

static kont_exception *never_needed(kont_context *self, kont_context *context, bool *needed) {
    (void)self;
    (void)context;
    *needed = false;
    return NULL;
}

/* Only a dispatcher that passes its tasks on calls this. [DISPATCH-36] */
static kont_exception *run_in_event_loop(kont_context *self, kont_context *context,
                                         kont_task *task) {
    (void)self;
    (void)context;
    kont__unconfined_push(task);
    if (kont__unconfined_enter()) {
        kont__unconfined_leave();
    }
    return NULL;
}

kont_context *kont_dispatchers_unconfined(void) {
    static const kont_dispatcher_class type = {.is_dispatch_needed = never_needed,
                                               .dispatch = run_in_event_loop};
    static kont__dispatcher unconfined = KONT__STATIC_DISPATCHER(KONT__DISPATCHER, &type);
    return (kont_context *)&unconfined;
}

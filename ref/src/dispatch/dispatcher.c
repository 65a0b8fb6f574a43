/* CoroutineDispatcher: an interceptor whose wrappers are tasks. */
#include "dispatcher.h"

/* [DISPATCH-4] */
void *kont__dispatcher_new(kont__type object_type, size_t size, const kont_dispatcher_class *type,
                           kont_value data) {
    kont__dispatcher *self = kont__element_new(object_type, size, kont_interceptor_key(), data);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->interceptor.type = &kont__dispatcher_interception;
    self->type = type;
    return self;
}

kont_context *kont_dispatcher_new(const kont_dispatcher_class *type, kont_value data) {
    KONT__CHECK_GIVEN(type);
    if (KONT__MISUSE(!type->schedule_resume_after_delay != !type->invoke_on_timeout)) {
        return NULL;
    }
    return kont__dispatcher_new(KONT__DISPATCHER, sizeof(kont__dispatcher), type, data);
}

kont_exception *kont_dispatcher_dispatch(kont_context *dispatcher, kont_context *context,
                                         kont_task *task) {
    KONT__CHECK_AMONG(dispatcher, KONT__DISPATCHER, KONT__EVENT_LOOP, "a dispatcher");
    KONT__CHECK_GIVEN(context);
    KONT__CHECK(task && kont__run_methods[kont__type_of(task)], "`task` is not a task");
    KONT__CHECK_GIVEN(task);
    return ((kont__dispatcher *)dispatcher)->type->dispatch(dispatcher, context, task);
}

KONT__AT_LOAD static void define_dispatcher(void) {
    kont__destroy_methods[KONT__DISPATCHER] = kont__element_destroy;
}

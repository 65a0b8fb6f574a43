/* CoroutineDispatcher, DispatchedContinuation and yield. */
#include "dispatcher.h"
#include "continuation.h"
#include "thread_loop.h"

/* The `state` of a dispatched continuation: what its task carries. */
enum {
    ATOMIC,      /* a result, to be delivered whatever happens */
    CANCELLABLE, /* a result that gives way to the job's cancellation, if it is a value */
    INDIRECT     /* the cancellable continuation that has the result */
};

static kont_exception *intercept(kont_context *dispatcher, kont_continuation *frame,
                                 kont_continuation **intercepted) {
    (void)dispatcher;
    kont__dispatched *self = kont__new(KONT__DISPATCHED, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_out_of_memory();
    }
    self->task.proxy.object.context = frame->object.context;
    self->task.proxy.target = frame;
    *intercepted = ((kont__frame *)frame)->wrapper = (kont_continuation *)self;
    return NULL;
}

static kont_exception *release(kont_context *dispatcher, kont_continuation *wrapper) {
    (void)dispatcher;
    (void)wrapper;
    return NULL;
}

const kont_interceptor_class kont__dispatcher_interception = {intercept, release};

void kont__dispatched_destroy(void *object) {
    kont__dispatched *self = object;
    kont_result_release(self->result);
}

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
    if (KONT__MISUSE(!type->schedule_resume_after_delay != !type->invoke_on_timeout)) {
        return NULL;
    }
    return kont__dispatcher_new(KONT__DISPATCHER, sizeof(kont__dispatcher), type, data);
}

kont_exception *kont_dispatcher_dispatch(kont_context *dispatcher, kont_context *context,
                                         kont_task *task) {
    return ((kont__dispatcher *)dispatcher)->type->dispatch(dispatcher, context, task);
}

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

static kont_context *context_of(kont__dispatched *self) {
    return self->task.proxy.object.context;
}

/* The task owns the result, and as a part of the frame it holds that too. [LIFETIME-10] */
static void load(kont__dispatched *self, uint8_t mode, kont_result result) {
    kont_result_release(self->result); /* left by a dispatch that threw */
    self->task.proxy.object.state = mode;
    self->result = result;
}

/* Resumes the frame with what the task carries, and takes the task. */
static kont_exception *unload(kont__dispatched *self, bool prompt) {
    kont_result result = self->result;
    self->result = kont_success(kont_null());
    if (self->task.proxy.object.state == INDIRECT) {
        kont__cancellable *source = kont_as_object(kont_result_value(result));
        result = kont__cancellable_take_result(source, prompt);
        kont_release(source);
    } else if (prompt && self->task.proxy.object.state == CANCELLABLE && !kont_is_failure(result)) {
        kont_exception *cancellation = kont_ensure_active(context_of(self));
        if (cancellation) {
            kont_result_release(result);
            result = kont_failure(cancellation);
        }
    }
    return kont_resume_with(self->task.proxy.target, result);
}

static kont_exception *internal_error(kont_exception *thrown) {
    return kont__wrap_exception(KONT_INTERNAL_ERROR, "Fatal exception in coroutines machinery",
                                thrown);
}

/* [DISPATCH-8, DISPATCH-13, DISPATCH-17] */
kont_exception *kont_task_run(kont_task *task) {
    if (kont__type_of(task) != KONT__DISPATCHED) {
        return kont__type_of(task) == KONT__TIMER ? kont__timer_run(task) : kont__timeout_run(task);
    }
    kont__dispatched *self = (kont__dispatched *)task;
    kont_context *context = kont_retain(context_of(self));
    kont_exception *thrown = unload(self, true);
    if (thrown) {
        kont__handle_exception(
            context, thrown->kind == KONT_DISPATCH_EXCEPTION ? thrown : internal_error(thrown));
    }
    kont_release(context);
    return NULL;
}

/* Runs a task that needs no dispatch. Inside another such task it waits its turn instead, so that
 * a chain of them takes no stack. [DISPATCH-9, DISPATCH-10, DISPATCH-12, CANCELLABLE-33] */
static void run_unconfined(kont__dispatched *self) {
    if (!kont__unconfined_enter()) {
        kont__unconfined_push(&self->task);
        return;
    }
    kont_context *context = kont_retain(context_of(self));
    kont_exception *thrown =
        self->task.proxy.object.state == CANCELLABLE ? kont_ensure_active(context) : NULL;
    if (thrown) { /* Here cancellation replaces even a failure, and is a resume of its own. */
        thrown = kont__dispatched_resume((kont_continuation *)self, kont_failure(thrown));
    } else {
        thrown = unload(self, false);
    }
    if (thrown) {
        kont__handle_exception(context, internal_error(thrown));
    }
    kont_release(context);
    kont__unconfined_leave();
}

/* These two call the dispatcher, and mark what it throws as its own. [DISPATCH-3, DISPATCH-6] */

static kont_exception *blame_dispatcher(kont_exception *thrown) {
    return thrown ? kont__wrap_exception(KONT_DISPATCH_EXCEPTION,
                                         "Coroutine dispatcher threw an exception", thrown)
                  : NULL;
}

static kont_exception *is_dispatch_needed(kont__dispatched *self, bool *needed) {
    kont_context *dispatcher = kont__context_interceptor(context_of(self));
    const kont_dispatcher_class *type = ((kont__dispatcher *)dispatcher)->type;
    *needed = true;
    return type->is_dispatch_needed
               ? blame_dispatcher(type->is_dispatch_needed(dispatcher, context_of(self), needed))
               : NULL;
}

static kont_exception *dispatch(kont__dispatched *self) {
    kont_context *dispatcher = kont__context_interceptor(context_of(self));
    const kont_dispatcher_class *type = ((kont__dispatcher *)dispatcher)->type;
    return blame_dispatcher(type->dispatch(dispatcher, context_of(self), &self->task));
}

/* [DISPATCH-1, DISPATCH-2, DISPATCH-5] */
static kont_exception *resume(kont__dispatched *self, uint8_t mode, kont_result result) {
    load(self, mode, result);
    bool needed;
    kont_exception *thrown = is_dispatch_needed(self, &needed);
    if (!thrown && !needed) {
        run_unconfined(self);
    } else if (thrown || (thrown = dispatch(self))) {
        kont_release(self);
    }
    return thrown;
}

kont_exception *kont__dispatched_resume(kont_continuation *continuation, kont_result result) {
    return resume((kont__dispatched *)continuation, ATOMIC, result);
}

kont_exception *kont__resume_cancellable(kont_continuation *intercepted, kont_result result) {
    if (kont__type_of(intercepted) != KONT__DISPATCHED) {
        return kont_resume_with(intercepted, result);
    }
    return resume((kont__dispatched *)intercepted, CANCELLABLE, result);
}

kont_exception *kont__dispatch_cancellable(kont__dispatched *self, kont__cancellable *source) {
    return resume(self, INDIRECT, kont_success(kont_object(kont_retain(source))));
}

/* [DISPATCH-14, DISPATCH-15, DISPATCH-16, DISPATCH-17, DISPATCH-33] */
static kont_result yield(void *unused, kont_continuation *caller) {
    (void)unused;
    kont_continuation *intercepted;
    kont_exception *thrown = kont_ensure_active(caller->object.context);
    if (thrown || (thrown = kont_intercepted(caller, &intercepted))) {
        return kont_failure(thrown);
    }
    bool unconfined =
        kont__context_interceptor(caller->object.context) == kont_dispatchers_unconfined();
    if (kont__type_of(intercepted) != KONT__DISPATCHED ||
        (unconfined && !kont__unconfined_has_tasks())) {
        return kont_success(kont_unit()); /* There is nobody to yield to. */
    }
    kont__dispatched *self = (kont__dispatched *)intercepted;
    load(self, CANCELLABLE, kont_success(kont_unit()));
    bool needed; /* Any other dispatcher is asked, and gets the task whatever it answers. */
    if (unconfined) {
        kont__unconfined_push(&self->task);
    } else if ((thrown = is_dispatch_needed(self, &needed)) || (thrown = dispatch(self))) {
        return kont_failure(thrown);
    }
    return kont_suspended();
}

kont_result kont_yield(kont_continuation *caller) {
    return kont_suspend_unintercepted_or_return(caller, yield, NULL);
}

/* DispatchedContinuation: how a resume becomes a task, and the task a resume. */
#include "dispatched.h"
#include "../jobs/thread_context.h"
#include "../stdlib/continuation.h"
#include "thread_loop.h"

static kont_exception *wrap_frame(kont_context *dispatcher, kont_continuation *frame,
                                  kont_continuation **intercepted) {
    (void)dispatcher;
    kont__dispatched *self = kont__new(KONT__DISPATCHED, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_out_of_memory();
    }
    kont__make_part(&self->task.proxy, frame);
    *intercepted = ((kont__frame *)frame)->wrapper = (kont_continuation *)self;
    return NULL;
}

static kont_exception *release_nothing(kont_context *dispatcher, kont_continuation *wrapper) {
    (void)dispatcher;
    (void)wrapper;
    return NULL;
}

const kont_interceptor_class kont__dispatcher_interception = {wrap_frame, release_nothing};

static kont_context *context_of(kont__dispatched *self) {
    return self->task.proxy.object.context;
}

/* The task owns the result, and as a part of the frame it holds that too. [LIFETIME-10] */
void kont__dispatched_load(kont__dispatched *self, uint8_t cargo, kont_result result) {
    self->task.proxy.object.cargo = cargo;
    self->result = result;
}

/* For a task that will not run as it is. A `cause` is what the frame gets instead. */
static void drop_cargo(kont__dispatched *self, kont_exception *cause) {
    kont_result result = self->result;
    bool is_outcome = self->task.proxy.object.cargo == KONT__OUTCOME;
    kont__dispatched_load(self, KONT__NO_CARGO, kont_success(kont_null()));
    if (is_outcome) {
        kont__cancellable_discard(kont_as_object(kont_result_value(result)), kont_retain(cause));
    }
    kont_result_release(result);
}

static void dispatched_destroy(void *object) {
    kont__dispatched *self = object;
    if (self->task.proxy.object.cargo != KONT__NO_CARGO) {
        drop_cargo(self, NULL);
    }
}

/* Moves out what the task carries, as the result to resume its frame with. */
static inline kont_result unload(kont__dispatched *self, bool prompt) {
    kont_result result = self->result;
    uint8_t cargo = self->task.proxy.object.cargo;
    self->task.proxy.object.cargo = KONT__NO_CARGO;
    if (cargo == KONT__OUTCOME) {
        kont__cancellable *source = kont_as_object(kont_result_value(result));
        result = kont__cancellable_take_result(source, prompt);
        kont__cancellable_release(source);
    } else if (prompt && cargo == KONT__CANCELLABLE_RESULT && !kont_is_failure(result)) {
        kont_exception *cancellation = kont__ensure_active(context_of(self));
        if (cancellation) {
            kont_result_release(result);
            result = kont_failure(cancellation);
        }
    }
    return result;
}

static kont_exception *internal_error(kont_exception *thrown) {
    return kont__wrap_exception(KONT_INTERNAL_ERROR, "Fatal exception in coroutines machinery",
                                thrown);
}

/* [DISPATCH-8, DISPATCH-13, DISPATCH-17, DISPATCH-37] */
static kont_exception *dispatched_run(kont_task *task) {
    kont__dispatched *self = (kont__dispatched *)task;
    KONT__CHECK_IN("kont_task_run", task->proxy.object.cargo != KONT__NO_CARGO,
                   "`task` has already run");
    kont_continuation *frame = task->proxy.target;
    kont_result result = unload(self, true);
    bool entered = kont__thread_context_enter(context_of(self));
    result = kont__run_frame(frame, result);
    /* Only a frame that has finished can throw, and so needs its context to outlive it. */
    kont_context *context = kont_is_suspended(result) ? NULL : kont_retain(context_of(self));
    kont_exception *thrown = context ? kont__unwind(frame, result) : NULL;
    kont__thread_context_leave(entered);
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
    kont_exception *thrown = self->task.proxy.object.cargo == KONT__CANCELLABLE_RESULT
                                 ? kont_ensure_active(context)
                                 : NULL;
    if (thrown) { /* Here cancellation replaces even a failure, and is a resume of its own. */
        drop_cargo(self, NULL);
        thrown = kont_resume_with((kont_continuation *)self, kont_failure(thrown));
    } else {
        thrown = kont__resume_in_context(self->task.proxy.target, unload(self, false));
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

kont_exception *kont__is_dispatch_needed(kont__dispatched *self, bool *needed) {
    kont_context *dispatcher = kont__last_element(context_of(self));
    const kont_dispatcher_class *type = ((kont__dispatcher *)dispatcher)->type;
    *needed = true;
    return type->is_dispatch_needed
               ? blame_dispatcher(type->is_dispatch_needed(dispatcher, context_of(self), needed))
               : NULL;
}

kont_exception *kont__dispatch(kont__dispatched *self) {
    kont_context *dispatcher = kont__last_element(context_of(self));
    const kont_dispatcher_class *type = ((kont__dispatcher *)dispatcher)->type;
    return blame_dispatcher(type->dispatch(dispatcher, context_of(self), &self->task));
}

/* The dispatcher has thrown, and so not taken the task. If it lacks memory or a thread, a coroutine
 * that has begun fails here: on the wrong thread, but not never. */
static kont_exception *take_back(kont__dispatched *self, kont_exception *thrown, bool has_begun) {
    kont_exception *lack = kont_out_of_memory();
    if (KONT__OOM(has_begun && (thrown == lack || thrown->cause == lack))) {
        kont_release(thrown);
        drop_cargo(self, lack);
        kont__dispatched_load(self, KONT__ATOMIC_RESULT, kont_failure(lack));
        run_unconfined(self);
        return NULL;
    }
    drop_cargo(self, NULL);
    kont_release(self);
    return thrown;
}

/* [DISPATCH-1, DISPATCH-2, DISPATCH-5, DISPATCH-38] */
static kont_exception *send_on(kont__dispatched *self, uint8_t cargo, kont_result result,
                               bool has_begun) {
    KONT__CHECK_IN("kont_resume_with", self->task.proxy.object.cargo == KONT__NO_CARGO,
                   "the frame was resumed twice for one suspension");
    kont__dispatched_load(self, cargo, result);
    bool needed;
    kont_exception *thrown = kont__is_dispatch_needed(self, &needed);
    if (!thrown && !needed) {
        run_unconfined(self);
    } else if (thrown || (thrown = kont__dispatch(self))) {
        return take_back(self, thrown, has_begun);
    }
    return NULL;
}

static kont_exception *dispatched_resume_with(kont_continuation *continuation, kont_result result) {
    return send_on((kont__dispatched *)continuation, KONT__ATOMIC_RESULT, result, true);
}

static kont_exception *resume_cancellably(kont_continuation *intercepted, kont_result result,
                                          bool has_begun) {
    if (kont__type_of(intercepted) != KONT__DISPATCHED) {
        return kont_resume_with(intercepted, result);
    }
    return send_on((kont__dispatched *)intercepted, KONT__CANCELLABLE_RESULT, result, has_begun);
}

kont_exception *kont__resume_unless_cancelled(kont_continuation *intercepted, kont_result result) {
    return resume_cancellably(intercepted, result, true);
}

kont_exception *kont__dispatch_start(kont_continuation *intercepted) {
    return resume_cancellably(intercepted, kont_success(kont_unit()), false);
}

kont_exception *kont__dispatch_outcome(kont__dispatched *self, kont__cancellable *source) {
    return send_on(self, KONT__OUTCOME, kont_success(kont_object(source)), true);
}

KONT__AT_LOAD static void define_dispatched(void) {
    kont__destroy_methods[KONT__DISPATCHED] = dispatched_destroy;
    kont__resume_methods[KONT__DISPATCHED] = dispatched_resume_with;
    kont__run_methods[KONT__DISPATCHED] = dispatched_run;
}

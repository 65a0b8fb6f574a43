/* withTimeout and withTimeoutOrNull: a scope, and a task on the clock that cancels it. The job's
 * lock decides between that task and the scope's completion. [RACE-6] */
#include "../dispatch/dispatcher.h"
#include "coroutine.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct timeout_call {
    int64_t millis;
    kont_function *block;
    kont__owner owner;
} timeout_call;

typedef struct timeout_task {
    kont_task task; /* its target is the job */
    int64_t millis;
    kont__owner owner;
} timeout_task;

/* [TIMEOUT-3, TIMEOUT-4] */
static const kont__job_class timeout_class = {"TimeoutCoroutine", .scoped = true,
                                              .returns_in_place = true,
                                              .after_completion = kont__scope_resume_caller};

/* It only cancels, so the scope still waits for its block, and its end is no failure.
 * [TIMEOUT-5, TIMEOUT-8, TIMEOUT-11, TIMEOUT-12, TIMEOUT-18] */
static kont_exception *timeout_run(kont_task *task) {
    timeout_task *self = (timeout_task *)task;
    char message[64];
    snprintf(message, sizeof message, "Timed out waiting for %" PRId64 " ms", self->millis);
    kont_exception *cause =
        kont__owned_cancellation(KONT_TIMEOUT_CANCELLATION_EXCEPTION, message, self->owner);
    kont_exception *thrown = kont__job_cancel(task->proxy.target, cause);
    kont_release(task);
    return thrown;
}

/* Puts the task on the clock, to be taken off when the job completes. [TIMEOUT-2] */
static kont_exception *arm(kont__coroutine *coroutine, const timeout_call *call) {
    timeout_task *self = kont__new(KONT__TIMEOUT, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_out_of_memory();
    }
    self->task.proxy.target = kont_retain(coroutine->job);
    self->millis = call->millis;
    self->owner = call->owner;

    kont_context *context = kont_as_object(coroutine->scope);
    kont__dispatcher *clock = kont__clock_of(context);
    kont_handler dispose;
    kont_exception *thrown = clock->type->invoke_on_timeout((kont_context *)clock, call->millis,
                                                            context, &self->task, &dispose);
    if (KONT__OOM(thrown)) {
        kont_release(self);
        return thrown;
    }
    kont_disposable *handle;
    thrown = kont_job_invoke_on_completion(coroutine->job, dispose, &handle);
    if (KONT__OOM(thrown)) {
        kont_release(dispose.run(dispose.data, thrown));
    }
    kont_release(handle);
    kont_value_release(dispose.data);
    return thrown;
}

/* The scope is a child of the caller's job, even of a cancelled one.
 * [TIMEOUT-1, TIMEOUT-13, TIMEOUT-14] */
static kont_result enter_timeout(void *data, kont_continuation *caller) {
    timeout_call call = *(timeout_call *)data;
    kont__coroutine coroutine;
    kont_exception *thrown =
        kont__scope_new(&timeout_class, caller->object.context, caller, &coroutine);
    if (thrown) {
        return kont_failure(thrown);
    }
    if (KONT__OOM(thrown = arm(&coroutine, &call))) {
        kont_release(coroutine.completion);
        return kont__scope_end(coroutine.job, kont_failure(thrown));
    }
    kont_result own = kont__scope_run(&coroutine, call.block);
    kont_result outcome = kont__scope_end(coroutine.job, kont_result_retain(own));
    /* A block that never suspended keeps its own outcome, even if the time ran out meanwhile.
     * [TIMEOUT-9] */
    bool too_late = kont__throws_own(outcome, call.owner);
    kont_result_release(too_late ? outcome : own);
    return too_late ? own : outcome;
}

/* [TIMEOUT-7] */
kont_result kont_with_timeout(int64_t millis, kont_function *block, kont_continuation *caller) {
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(caller);
    if (millis <= 0) {
        return kont_failure(
            kont_exception_new(KONT_TIMEOUT_CANCELLATION_EXCEPTION, "Timed out immediately", NULL));
    }
    return kont_suspend_unintercepted_or_return(caller, enter_timeout,
                                                &(timeout_call){millis, block, kont__owner_new()});
}

/* To catch its exception, withTimeoutOrNull needs a frame. [TIMEOUT-6, TIMEOUT-17] */
static kont_result or_null_run(kont_continuation *frame, void *locals, kont_result result) {
    timeout_call *self = locals;
    timeout_call call = *self;
    if (call.block) { /* borrowed for this first run */
        self->block = NULL;
        result = kont_suspend_unintercepted_or_return(frame, enter_timeout, &call);
    }
    if (kont__throws_own(result, call.owner)) {
        kont_result_release(result);
        return kont_success(kont_null());
    }
    return result;
}

kont_result kont_with_timeout_or_null(int64_t millis, kont_function *block,
                                      kont_continuation *caller) {
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(caller);
    static const kont_frame_class or_null_class = {or_null_run, NULL};
    if (millis <= 0) {
        return kont_success(kont_null());
    }
    kont_continuation *frame = kont_frame_new(&or_null_class, sizeof(timeout_call), caller);
    if (KONT__OOM(!frame)) {
        return kont_failure(kont_out_of_memory());
    }
    *(timeout_call *)kont_frame_locals(frame, &or_null_class) =
        (timeout_call){millis, block, kont__owner_new()};
    return kont_frame_call(frame);
}

KONT__AT_LOAD static void define_timeout(void) {
    kont__destroy_methods[KONT__TIMEOUT] = kont__proxy_destroy;
    kont__run_methods[KONT__TIMEOUT] = timeout_run;
}

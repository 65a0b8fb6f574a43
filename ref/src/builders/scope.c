/* coroutineScope, supervisorScope and withContext: a job whose outcome goes back to its caller. */
#include "../dispatch/dispatched.h"
#include "../jobs/thread_context.h"
#include "coroutine.h"

/* [BUILDER-23, BUILDER-24, BUILDER-36] */
kont_exception *kont__scope_resume_caller(kont_job *job) {
    kont_continuation *caller = job->caller;
    kont_continuation *intercepted;
    kont_exception *thrown = kont_intercepted(caller, &intercepted);
    if (thrown) {
        kont_result_release(kont__job_take_result(job));
    }
    if (KONT__OOM(thrown == kont_out_of_memory())) { /* On the wrong thread, but not never. */
        return kont_resume_with(caller, kont_failure(thrown));
    }
    if (thrown) {
        kont_release(caller);
        return thrown;
    }
    return kont__resume_unless_cancelled(intercepted, kont__job_take_result(job));
}

/* [BUILDER-17, BUILDER-22, BUILDER-40, BUILDER-41] */
kont_exception *kont__scope_new(const kont__job_class *type, kont_context *context,
                                kont_continuation *caller, kont__coroutine *coroutine) {
    kont_exception *thrown = kont__coroutine_new(type, context, coroutine);
    if (!thrown) {
        coroutine->job->caller = caller;
        kont__job_attach(coroutine->job, kont__job_in(context));
    }
    return thrown;
}

/* The block runs whatever the state of its job. [BUILDER-16, BUILDER-25] */
kont_result kont__scope_run(kont__coroutine *coroutine, kont_function *block) {
    bool entered = coroutine->job->type->changes_context &&
                   kont__thread_context_enter(kont_as_object(coroutine->scope));
    kont_result result = kont__start_in_place(block, coroutine->scope, coroutine->completion);
    kont__thread_context_leave(entered);
    if (!kont_is_suspended(result)) {
        kont_release(coroutine->completion);
    }
    return result;
}

/* [BUILDER-18] */
kont_result kont__scope_end(kont_job *job, kont_result result) {
    kont__progress progress = KONT__WAITING;
    if (!kont_is_suspended(result)) {
        kont__uncaught(kont__job_complete(job, result, &progress));
    }
    result = progress == KONT__FINISHED_HERE ? kont__job_take_result(job) : kont_suspended();
    kont_release(job);
    return result;
}

/* In a dispatched scope the job's completion races with the caller's suspension, and whichever
 * arrives second goes on with the caller. [BUILDER-29, BUILDER-30, BUILDER-39] [RACE-7] */
static kont_exception *resume_caller_if_suspended(kont_job *job) {
    return atomic_exchange(&job->arrived, true) ? kont__scope_resume_caller(job) : NULL;
}

static kont_result run_dispatched(kont__coroutine *coroutine, kont_function *block) {
    kont_job *job = coroutine->job;
    kont_exception *thrown = kont__coroutine_start(coroutine, block);
    kont_result result = thrown                                 ? kont_failure(thrown)
                         : atomic_exchange(&job->arrived, true) ? kont__job_take_result(job)
                                                                : kont_suspended();
    kont_release(job);
    return result;
}

/* [BUILDER-19, BUILDER-20, BUILDER-21, BUILDER-38] */
static const kont__job_class plain = {"ScopeCoroutine", .scoped = true, .returns_in_place = true,
                                      .after_completion = kont__scope_resume_caller};
static const kont__job_class supervisor = {
    "SupervisorCoroutine", .scoped = true, .cancelled_by_child = kont__supervise,
    .returns_in_place = true, .after_completion = kont__scope_resume_caller};
static const kont__job_class undispatched = {"UndispatchedCoroutine", .scoped = true,
                                             .changes_context = true, .returns_in_place = true,
                                             .after_completion = kont__scope_resume_caller};
static const kont__job_class dispatched = {"DispatchedCoroutine", .scoped = true,
                                           .after_completion = resume_caller_if_suspended};

typedef struct scope_call {
    const kont__job_class *type;
    kont_context *context;
    kont_function *block;
} scope_call;

static kont_result enter_scope(void *data, kont_continuation *caller) {
    scope_call *call = data;
    kont__coroutine coroutine;
    kont_exception *thrown = kont__scope_new(call->type, call->context, caller, &coroutine);
    if (thrown) {
        return kont_failure(thrown);
    }
    if (call->type == &dispatched) {
        return run_dispatched(&coroutine, call->block);
    }
    return kont__scope_end(coroutine.job, kont__scope_run(&coroutine, call->block));
}

static kont_result scope(const kont__job_class *type, kont_context *context, kont_function *block,
                         kont_continuation *caller) {
    return kont_suspend_unintercepted_or_return(caller, enter_scope,
                                                &(scope_call){type, context, block});
}

kont_result kont__scope_of_class(const kont__job_class *type, kont_function *block,
                                 kont_continuation *caller) {
    return scope(type, caller->object.context, block, caller);
}

kont_result kont_coroutine_scope(kont_function *block, kont_continuation *caller) {
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(caller);
    return scope(&plain, caller->object.context, block, caller);
}

kont_result kont_supervisor_scope(kont_function *block, kont_continuation *caller) {
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(caller);
    return scope(&supervisor, caller->object.context, block, caller);
}

/* Only the new context's job counts, as the one to check and as the parent.
 * [BUILDER-27, BUILDER-31, BUILDER-32] */
kont_result kont_with_context(kont_context *context, kont_function *block,
                              kont_continuation *caller) {
    KONT__CHECK_CONTEXT(context);
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(caller);
    kont_context *outer = caller->object.context;
    kont_context *inner = kont__context_plus(outer, context);
    if (KONT__OOM(!inner)) {
        return kont_failure(kont_out_of_memory());
    }
    bool stays = kont__context_interceptor(inner) == kont__context_interceptor(outer);
    const kont__job_class *type = inner == outer ? &plain : stays ? &undispatched : &dispatched;
    kont_exception *cancellation = kont_ensure_active(inner);
    kont_result result =
        cancellation ? kont_failure(cancellation) : scope(type, inner, block, caller);
    kont_release(inner);
    return result;
}

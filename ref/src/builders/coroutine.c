/* The coroutine of a job: how it is made, started and finished. */
#include "coroutine.h"
#include "../dispatch/dispatched.h"
#include "../jobs/thread_context.h"
#include "../stdlib/continuation.h"

/* [BUILDER-8, BUILDER-9] */
kont_exception *kont__coroutine_new(const kont__job_class *type, kont_context *context,
                                    kont__coroutine *coroutine) {
    kont_exception *thrown = kont__job_start_parent(kont__job_in(context));
    if (thrown) {
        return thrown;
    }
    kont_job *job = kont__job_new(type);
    kont_continuation *completion = kont__new(KONT__COROUTINE, sizeof *completion);
    if (KONT__OOM(!job || !completion ||
                  !(context = kont__context_plus(context, kont_job_as_context(job))))) {
        kont_release(job);
        kont_release(completion);
        return kont_out_of_memory();
    }
    completion->object.context = context;
    job->node.object.context = kont_retain(context);
    *coroutine = (kont__coroutine){job, completion, kont_object(context)};
    return NULL;
}

/* Completes the job as its body's end does. Takes `result`. If no child is left, the caller of a
 * scope goes on in place. [BUILDER-11, BUILDER-15, BUILDER-26, BUILDER-28] */
static kont__return finish(kont_job *job, kont_result result) {
    kont__progress progress;
    kont_exception *thrown = kont__job_complete(job, result, &progress);
    if (KONT__MISUSE(progress == KONT__REFUSED)) {
        thrown = kont__illegal_state("Job is already complete or completing");
    }
    if (progress == KONT__FINISHED_HERE && job->type->returns_in_place) {
        return (kont__return){job->caller, kont__job_take_result(job)};
    }
    if (progress == KONT__FINISHED_HERE && job->type->after_completion) {
        thrown = job->type->after_completion(job);
    }
    return (kont__return){NULL, thrown ? kont_failure(thrown) : kont_success(kont_unit())};
}

static void owns_only_its_context(void *object) {
    (void)object;
}

static kont__return coroutine_return(kont_continuation *completion, kont_result result) {
    kont_job *job = kont__job_in(completion->object.context);
    kont__return next = finish(job, result);
    if (next.caller && job->type->changes_context) {
        kont__thread_context_return(completion->object.context, next.caller->object.context);
    }
    kont__release_with(owns_only_its_context, &completion->object);
    return next;
}

/* [DISPATCH-7, BUILDER-34] */
kont_exception *kont__coroutine_abort(kont_job *job, kont_exception *thrown) {
    thrown = kont__unwrap_dispatch_exception(thrown);
    kont_result_release(finish(job, kont_failure(kont_retain(thrown))).result);
    return thrown;
}

/* A cancellable resume: the task is dispatched in any case, and looks at the job when it runs.
 * [BUILDER-1, BUILDER-3, BUILDER-7, BUILDER-33] */
kont_exception *kont__coroutine_start_frame(kont_job *job, kont_continuation *frame) {
    kont_continuation *intercepted;
    kont_exception *thrown = kont_intercepted(frame, &intercepted);
    if (thrown) {
        kont_release(frame);
    } else {
        thrown = kont__dispatch_start(intercepted);
    }
    return thrown ? kont__coroutine_abort(job, thrown) : NULL;
}

kont_exception *kont__coroutine_start(kont__coroutine *coroutine, kont_function *block) {
    kont_continuation *frame;
    kont_exception *thrown = kont_create_coroutine_unintercepted(block, &coroutine->scope,
                                                                 coroutine->completion, &frame);
    if (KONT__OOM(thrown)) {
        return kont__coroutine_abort(coroutine->job, thrown);
    }
    return kont__coroutine_start_frame(coroutine->job, frame);
}

/* [BUILDER-35] */
kont_result kont__start_in_place(kont_function *block, kont_value scope,
                                 kont_continuation *completion) {
    kont_value_retain(scope); /* The block may finish on another thread before it returns here. */
    kont_result result = kont_start_unintercepted_or_return(block, &scope, completion);
    kont_value_release(scope);
    kont_exception *thrown = kont_result_exception(result);
    return thrown ? kont_failure(kont__unwrap_dispatch_exception(thrown)) : result;
}

KONT__AT_LOAD static void define_coroutine(void) {
    kont__destroy_methods[KONT__COROUTINE] = owns_only_its_context;
    kont__coroutine_return_method = coroutine_return;
}

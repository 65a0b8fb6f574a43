/* launch and async, in the four modes of CoroutineStart. */
#include "../jobs/thread_context.h"
#include "../stdlib/continuation.h"
#include "coroutine.h"

static kont_exception *start_lazily(kont_job *job) {
    return kont__coroutine_start_frame(job, job->lazy_frame);
}

/* Only a launch reports a failure; an async keeps it for await.
 * [BUILDER-12, BUILDER-13, BUILDER-14, BUILDER-38] */
static const kont__job_class standalone = {"StandaloneCoroutine", .reports_failure = true};
static const kont__job_class lazy_standalone = {"LazyStandaloneCoroutine", .reports_failure = true,
                                                .on_start = start_lazily};
static const kont__job_class deferred = {"DeferredCoroutine", .is_deferred = true};
static const kont__job_class lazy_deferred = {"LazyDeferredCoroutine", .is_deferred = true,
                                              .on_start = start_lazily};

/* A lazy job gets its frame before anybody can see it, and so start it. [BUILDER-2] */
static kont_exception *prepare_lazy(kont__coroutine *coroutine, kont_function *block) {
    kont_continuation *frame;
    kont_exception *thrown = kont_create_coroutine_unintercepted(block, &coroutine->scope,
                                                                 coroutine->completion, &frame);
    if (KONT__OOM(thrown)) { /* An ordinary end, to part it from its context. */
        kont__progress progress;
        kont__uncaught(kont__job_complete(coroutine->job, kont_success(kont_unit()), &progress));
        return thrown;
    }
    coroutine->job->lazy_frame = frame;
    coroutine->job->phase = KONT__NEW;
    kont__job_set_active(coroutine->job, false);
    return NULL;
}

/* A plain resume, which no dispatcher trades for a cancellation. [BUILDER-4] */
kont_exception *kont__coroutine_start_atomic(kont__coroutine *coroutine, kont_function *block) {
    kont_exception *thrown = kont_start_coroutine(block, &coroutine->scope, coroutine->completion);
    return thrown ? kont__coroutine_abort(coroutine->job, thrown) : NULL;
}

/* [BUILDER-5, BUILDER-37] */
static kont_exception *start_undispatched(kont__coroutine *coroutine, kont_function *block) {
    kont_continuation *completion = kont__probe_created(coroutine->completion);
    kont__probe_resumed(completion);
    bool entered = kont__thread_context_enter(kont_as_object(coroutine->scope));
    kont_result result = kont__start_in_place(block, coroutine->scope, completion);
    kont__thread_context_leave(entered);
    return kont_is_suspended(result) ? NULL : kont_resume_with(completion, result);
}

/* Nothing remembers the mode after this. [BUILDER-6] */
static kont_exception *build_in(const kont__job_class *type, kont_context *context,
                                kont_coroutine_start start, kont_function *block, kont_job **job) {
    kont__coroutine coroutine;
    kont_exception *thrown = kont__coroutine_new(type, context, &coroutine);
    if (thrown) {
        return thrown;
    }
    if (start == KONT_START_LAZY) {
        thrown = prepare_lazy(&coroutine, block);
    }
    if (KONT__OOM(thrown)) {
        kont_release(coroutine.job);
        return thrown;
    }
    kont__job_attach(coroutine.job, kont__job_in(context));
    if (start == KONT_START_DEFAULT) {
        thrown = kont__coroutine_start(&coroutine, block);
    } else if (start == KONT_START_ATOMIC) {
        thrown = kont__coroutine_start_atomic(&coroutine, block);
    } else if (start == KONT_START_UNDISPATCHED) {
        thrown = start_undispatched(&coroutine, block);
    }
    if (thrown) {
        kont_release(coroutine.job);
    } else {
        *job = coroutine.job;
    }
    return thrown;
}

/* [BUILDER-10] */
kont_context *kont__with_dispatcher(kont_context *context) {
    return kont__context_interceptor(context)
               ? kont_retain(context)
               : kont__context_plus(context, kont_dispatchers_default());
}

static kont_exception *build(const char *function, const kont__job_class *type,
                             kont_context *context, kont_coroutine_start start,
                             kont_function *block, kont_job **job) {
    *job = NULL;
    if (KONT__MISUSE((unsigned)start > KONT_START_UNDISPATCHED)) {
        return kont_exception_new(KONT_ILLEGAL_ARGUMENT_EXCEPTION, "No such start mode", NULL);
    }
    KONT__CHECK_IN(function, kont__is_among(context, KONT__EMPTY_CONTEXT, KONT__JOB),
                   "`context` is not a context");
    KONT__CHECK_BLOCK_IN(function, block);
    if (kont__context_interceptor(context)) {
        return build_in(type, context, start, block, job);
    }
    context = kont__with_dispatcher(context);
    if (KONT__OOM(!context)) {
        return kont_out_of_memory();
    }
    kont_exception *thrown = build_in(type, context, start, block, job);
    kont_release(context);
    return thrown;
}

kont_exception *kont_launch(kont_context *context, kont_coroutine_start start, kont_function *block,
                            kont_job **job) {
    KONT__CHECK_GIVEN(job);
    const kont__job_class *type = start == KONT_START_LAZY ? &lazy_standalone : &standalone;
    return build(__func__, type, context, start, block, job);
}

kont_exception *kont_async(kont_context *context, kont_coroutine_start start, kont_function *block,
                           kont_job **job) {
    KONT__CHECK_GIVEN(job);
    const kont__job_class *type = start == KONT_START_LAZY ? &lazy_deferred : &deferred;
    return build(__func__, type, context, start, block, job);
}

/* How a coroutine is made of a function, and started. */
#include "continuation.h"
#include "function.h"

/* A function that is no state machine may pass its continuation straight on, and only a frame can
 * be intercepted. So it gets this frame under it, which makes the call and returns its outcome.
 * [START-15, START-16, INTERCEPT-11] */
typedef struct pending_call {
    kont_function *function; /* NULL once the call is made */
    kont_value args[];       /* as many as its arity */
} pending_call;

static void release_call(kont_function *function, const kont_value *args) {
    for (size_t i = 0; function && i < function->type->arity; i++) {
        kont_value_release(args[i]);
    }
    kont_release(function);
}

static void pending_call_destroy(void *locals) {
    pending_call *call = locals;
    release_call(call->function, call->args);
}

/* A failure passes through, whether it ends the call or comes in place of it. [START-18] */
static kont_result pending_call_run(kont_continuation *frame, void *locals, kont_result result) {
    pending_call *call = locals;
    kont_function *function = call->function;
    if (!function) {
        return result;
    }
    kont_value args[KONT_MAX_ARITY]; /* Moved out: the call may outlast the frame. */
    memcpy(args, call->args, function->type->arity * sizeof *args);
    call->function = NULL;
    if (!kont_is_failure(result)) {
        kont_result_release(result);
        result = function->type->invoke(function->data, args, frame);
    }
    release_call(function, args);
    return result;
}

static const kont_frame_class pending_call_class = {pending_call_run, pending_call_destroy};

/* Each call keeps its own arguments. [START-13, START-14, START-17] */
static kont_continuation *pending_call_new(kont_function *function, const kont_value *args,
                                           kont_continuation *completion) {
    size_t size = sizeof(pending_call) + function->type->arity * sizeof *args;
    kont_continuation *frame = kont_frame_new(&pending_call_class, size, completion);
    if (KONT__OOM(!frame)) {
        return NULL;
    }
    pending_call *call = kont_frame_locals(frame, &pending_call_class);
    call->function = kont_retain(function);
    for (size_t i = 0; i < function->type->arity; i++) {
        call->args[i] = kont_value_retain(args[i]);
    }
    return frame;
}

/* A plain suspend call with `completion` as the caller: no resume, so only a later one can reach
 * the completion. [START-1, START-2, START-3, START-4, START-5, START-6] */
kont_result kont_start_unintercepted_or_return(kont_function *function, const kont_value *args,
                                               kont_continuation *completion) {
    KONT__CHECK_CALL(function, args);
    KONT__CHECK_GIVEN(completion);
    if (function->type->create) {
        return function->type->invoke(function->data, args, completion); /* [PROBE-5] */
    }
    kont_continuation *probed = kont__probe_created(kont_retain(completion)); /* [PROBE-6] */
    kont_result outcome = kont_frame_call(pending_call_new(function, args, probed));
    /* The frame has kept `probed` if it suspended, in place of the reference that we were lent. */
    kont_release(kont_is_suspended(outcome) ? completion : probed);
    return outcome;
}

/* A lambda is begun by its own frame. [START-7, INTERCEPT-15, INTERCEPT-18] */
static inline kont_exception *create_frame(kont_function *function, const kont_value *args,
                                           kont_continuation *completion,
                                           kont_continuation **coroutine) {
    kont_exception *thrown = NULL;
    *coroutine = NULL;
    completion = kont__probe_created(completion); /* [PROBE-1, PROBE-2] */
    if (function->type->create) {
        thrown = function->type->create(function->data, args, completion, coroutine);
    } else {
        *coroutine = pending_call_new(function, args, completion);
    }
    if (*coroutine) {
        return NULL;
    }
    kont_release(completion);
    return KONT__OOM(!thrown) ? kont_out_of_memory() : thrown;
}

kont_exception *kont_create_coroutine_unintercepted(kont_function *function, const kont_value *args,
                                                    kont_continuation *completion,
                                                    kont_continuation **coroutine) {
    KONT__CHECK_CALL(function, args);
    KONT__CHECK_GIVEN(completion);
    KONT__CHECK_GIVEN(coroutine);
    return create_frame(function, args, completion, coroutine);
}

/* [INTERCEPT-10, INTERCEPT-13] */
static kont_exception *create_intercepted(kont_function *function, const kont_value *args,
                                          kont_continuation *completion,
                                          kont_continuation **intercepted) {
    kont_continuation *frame;
    kont_exception *thrown = create_frame(function, args, completion, &frame);
    if (thrown || (thrown = kont_intercepted(frame, intercepted))) {
        kont_release(frame);
    }
    return thrown;
}

/* The SafeContinuation starts out suspended, so it passes on one resume and refuses the rest.
 * [START-8, START-9, START-10] */
kont_exception *kont_create_coroutine(kont_function *function, const kont_value *args,
                                      kont_continuation *completion,
                                      kont_continuation **coroutine) {
    KONT__CHECK_CALL(function, args);
    KONT__CHECK_GIVEN(completion);
    KONT__CHECK_GIVEN(coroutine);
    kont_continuation *intercepted;
    kont_exception *thrown = create_intercepted(function, args, completion, &intercepted);
    *coroutine = thrown ? NULL : kont__safe_continuation_new(intercepted);
    if (KONT__OOM(!thrown && !*coroutine)) {
        kont_release(intercepted);
        return kont_out_of_memory();
    }
    return thrown;
}

/* [START-11, START-12] */
kont_exception *kont_start_coroutine(kont_function *function, const kont_value *args,
                                     kont_continuation *completion) {
    KONT__CHECK_CALL(function, args);
    KONT__CHECK_GIVEN(completion);
    kont_continuation *intercepted;
    kont_exception *thrown = create_intercepted(function, args, completion, &intercepted);
    return thrown ? thrown : kont_resume_with(intercepted, kont_success(kont_unit()));
}

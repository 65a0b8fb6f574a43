/* The two ways in which an operator runs code apart from its collector. */
#include "../builders/coroutine.h"
#include "../jobs/thread_context.h"
#include "flow.h"

kont_exception *kont__not_needed(void) {
    return kont__owned_cancellation(KONT_CANCELLATION_EXCEPTION,
                                    "Child of the scoped flow was cancelled", KONT__NOT_NEEDED);
}

/* [MERGE-13] */
static bool ends_flow_scope(kont_job *job, kont_exception *cause) {
    (void)job;
    return cause->owner != KONT__NOT_NEEDED;
}

kont_result kont__flow_scope(kont_function *block, kont_continuation *caller) {
    static const kont__job_class type = {"FlowCoroutine", .scoped = true, .returns_in_place = true,
                                         .cancelled_by_child = ends_flow_scope,
                                         .after_completion = kont__scope_resume_caller};
    return kont__scope_of_class(&type, block, caller);
}

/* The routine's completion: a continuation in the other context, whose data is the caller. */
static kont_exception *back_to_caller(kont_value caller, kont_result result) {
    return kont_resume_with(kont_retain(kont_as_object(caller)), result);
}

static kont_result enter_context(kont_call *call) {
    kont_context *context = kont_as_object(call->args[0]);
    kont_continuation *caller = call->frame;
    kont_continuation *completion =
        kont_continuation_new(context, back_to_caller, kont_object(caller));
    if (KONT__OOM(!completion)) {
        return kont_failure(kont_out_of_memory());
    }
    bool entered = kont__thread_context_enter(context);
    kont_result result =
        kont_routine_call(kont_as_pointer(call->args[1]), call->data, &call->args[2], completion);
    kont__thread_context_leave(entered);
    kont_release(kont_is_suspended(result) ? caller : completion);
    return result;
}

/* Its arguments are the context, the address of the routine, and that routine's argument. */
KONT_ROUTINE(in_context, .arity = 3) {
    KONT_BEGIN;
    KONT_TRY(enter_context(call));
    kont__thread_context_return(kont_as_object(call->args[0]), kont_call_context(call));
    KONT_RETURN(kont_result_retain(result));
}

kont_result kont__call_in_context(kont_context *context, const kont_routine *routine,
                                  kont_call *call) {
    kont_value args[] = {kont_object(context), kont_pointer(routine), call->args[0]};
    return kont_routine_call(&in_context, call->data, args, call->frame);
}

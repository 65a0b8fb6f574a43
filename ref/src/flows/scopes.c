/* The ways in which an operator runs code apart from its collector: in a child, in a scope, or in
 * another context. */
#include "../builders/coroutine.h"
#include "../jobs/thread_context.h"
#include "flow.h"

kont_exception *kont__launch_routine(kont_context *context, kont_coroutine_start start,
                                     const kont_routine *routine, void *capture, kont_job **job) {
    kont_function *block = kont__function_of(routine, capture);
    *job = NULL;
    kont_exception *thrown =
        KONT__OOM(!block) ? kont_out_of_memory() : kont_launch(context, start, block, job);
    kont_release(block);
    return thrown;
}

kont_exception *kont__launch_child(kont_context *context, const kont_routine *routine,
                                   void *capture) {
    kont_job *job;
    kont_exception *thrown =
        kont__launch_routine(context, KONT_START_DEFAULT, routine, capture, &job);
    kont_release(job);
    return thrown;
}

typedef struct launched_flow {
    kont__object object;
    kont_flow *flow;
    kont_function *collector;
    KONT__OWNS_THE_ABOVE;
} launched_flow;

KONT_ROUTINE(collect_launched, .arity = 0) {
    launched_flow *self = kont__self(call);
    return kont_flow_collect(self->flow, self->collector, call->frame);
}

kont_exception *kont__launch_collection(kont_context *context, kont_flow *flow,
                                        kont_function *collector, kont_job **job) {
    launched_flow *self = KONT__NEW_CAPTURE(launched_flow, .flow = flow, .collector = collector);
    return kont__launch_routine(context, KONT_START_DEFAULT, &collect_launched, self, job);
}

static const kont__owner not_needed = UINT64_MAX;

kont_exception *kont__not_needed(void) {
    return kont__owned_cancellation(KONT_CANCELLATION_EXCEPTION,
                                    "Child of the scoped flow was cancelled", not_needed);
}

/* [MERGE-13] */
static bool ends_flow_scope(kont_job *job, kont_exception *cause) {
    (void)job;
    return cause->owner != not_needed;
}

/* [BUFFER-26] */
kont_result kont__flow_scope(kont_function *block, kont_continuation *caller) {
    static const kont__job_class type = {"FlowCoroutine", .scoped = true, .returns_in_place = true,
                                         .cancelled_by_child = ends_flow_scope,
                                         .after_completion = kont__scope_resume_caller};
    return kont__scope_of_class(&type, block, caller);
}

/* A function of one argument that runs a routine in another context. */
typedef struct crossing {
    kont__object object;
    kont_context *context;
    void *data;
    KONT__OWNS_THE_ABOVE;
    const kont_routine *routine;
} crossing;

/* The routine's completion: a continuation in the other context, whose data is the caller. */
static kont_exception *back_to_caller(kont_value caller, kont_result result) {
    return kont_resume_with(kont_retain(kont_as_object(caller)), result);
}

static kont_result enter_context(crossing *self, kont_value argument, kont_continuation *caller) {
    kont_continuation *completion =
        kont_continuation_new(self->context, back_to_caller, kont_object(caller));
    if (KONT__OOM(!completion)) {
        return kont_failure(kont_out_of_memory());
    }
    bool entered = kont__thread_context_enter(self->context);
    kont_result result =
        kont_routine_call(self->routine, kont_object(self->data), &argument, completion);
    kont__thread_context_leave(entered);
    kont_release(kont_is_suspended(result) ? caller : completion);
    return result;
}

KONT_ROUTINE(call_in_context, .arity = 1) {
    crossing *self = kont__self(call);
    KONT_BEGIN;
    KONT_TRY(enter_context(self, call->args[0], call->frame));
    kont__thread_context_return(self->context, kont_call_context(call));
    KONT_RETURN(kont_result_retain(result));
}

static kont_function *in_context(kont_context *context, const kont_routine *routine, void *data) {
    return kont__function_of(&call_in_context, KONT__NEW_CAPTURE(crossing, .context = context,
                                                                 .data = data, .routine = routine));
}

KONT_ROUTINE(collect_there, .arity = 1) {
    return kont_flow_collect(kont__self(call), kont_as_object(call->args[0]), call->frame);
}

KONT_ROUTINE(emit_here, .arity = 1) {
    return kont_emit(kont__self(call), call->args[0], call->frame);
}

kont_result kont__collect_in_context(kont_context *context, kont_flow *flow,
                                     kont_function *collector, kont_continuation *caller) {
    kont_function *there = in_context(context, &collect_there, flow);
    kont_function *here = in_context(caller->object.context, &emit_here, collector);
    kont_result result =
        KONT__OOM(!there || !here)
            ? kont_failure(kont_out_of_memory())
            : kont_function_invoke(there, (kont_value[]){kont_object(here)}, caller);
    kont_release(here);
    kont_release(there);
    return result;
}

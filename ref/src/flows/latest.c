/* transformLatest and collectLatest: each value cancels the work on the one before. */
#include "channel_flow.h"

typedef struct transforming_latest {
    kont_flow flow;
    kont_flow *upstream;
    kont_function *transform;
    kont_context *scope;
    kont_job *previous; /* the work on the last value, once there has been one */
    KONT__OWNS_THE_ABOVE;
} transforming_latest;

typedef struct latest_work {
    kont__object object;
    kont_function *transform;
    kont_function *downstream;
    kont_value value;
    KONT__OWNS_THE_ABOVE;
} latest_work;

KONT_ROUTINE(work_on_value, .arity = 0) {
    latest_work *self = kont__self(call);
    return KONT__CALL(self->transform, kont_object(self->downstream), self->value);
}

static kont_exception *cancel_previous(kont_job *previous) {
    kont_exception *cause = kont__not_needed();
    kont_exception *thrown = kont_job_cancel(previous, cause);
    kont_release(cause);
    return thrown;
}

/* [MERGE-5, MERGE-6] */
KONT_ROUTINE(replace_work, .arity = 1) {
    transforming_latest *self = kont__self(call);
    KONT_BEGIN;
    if (self->previous) {
        KONT_AWAIT(kont_unit_or(cancel_previous(self->previous)));
        KONT_AWAIT(kont_job_join(self->previous, call->frame));
        kont_release(self->previous);
    }
    latest_work *work =
        KONT__NEW_CAPTURE(latest_work, .transform = self->transform,
                          .downstream = self->flow.downstream, .value = call->args[0]);
    KONT_RETURN(kont_unit_or(kont__launch_routine(self->scope, KONT_START_UNDISPATCHED,
                                                  &work_on_value, work, &self->previous)));
}

KONT_ROUTINE(transform_each_in_scope, .arity = 0) {
    transforming_latest *self = kont__self(call);
    self->scope = kont_retain(kont_call_context(call));
    return kont__collect_into_new(self->upstream, kont_routine_new(&replace_work, call->data),
                                  call->frame);
}

KONT_ROUTINE(produce_latest, .arity = 0) {
    return kont__in_scope(kont_coroutine_scope, &transform_each_in_scope, call);
}

kont_flow *kont_flow_transform_latest(kont_flow *flow, kont_function *transform) {
    kont_flow *producer =
        KONT__NEW_FLOW(transforming_latest, &produce_latest, .upstream = KONT__GIVEN_FLOW(flow),
                       .transform = KONT__GIVEN_FUNCTION(transform, 2));
    return kont__channel_flow_new(KONT__SENDER, producer, kont__buffering_of_size(KONT_BUFFERED));
}

KONT_ROUTINE(act_then_emit, .arity = 2) {
    kont_function *action = kont__self(call);
    kont_function *collector = kont_as_object(call->args[0]);
    KONT_BEGIN;
    KONT_AWAIT(KONT__CALL(action, call->args[1]));
    KONT_RETURN(KONT__CALL(collector, kont_unit()));
}

/* [MERGE-7] */
kont_result kont_flow_collect_latest(kont_flow *flow, kont_function *action,
                                     kont_continuation *caller) {
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_ARITY(action, 1);
    KONT__CHECK_GIVEN(caller);
    flow = kont_flow_transform_latest(kont_retain(flow),
                                      kont_routine_new(&act_then_emit, kont_object(action)));
    flow = kont_flow_buffer(flow, KONT_RENDEZVOUS, KONT_SUSPEND);
    kont_result result = kont_flow_collect(flow, NULL, caller);
    kont_release(flow);
    return result;
}

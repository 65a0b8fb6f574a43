/* Stopping early. The operator throws a cancellation of its own into the upstream, and catches only
 * that one again. [FLOW-15, FLOW-18, FLOW-19] */
#include "flow.h"

kont_result kont__abort_flow(const kont__stage *stage) {
    return kont_failure(kont__owned_cancellation(
        KONT_CANCELLATION_EXCEPTION, "Flow was aborted, no more elements needed", stage->owner));
}

KONT_ROUTINE(collect_until_aborted, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    stage->owner = kont__owner_new();
    KONT_TRY(kont__collect_upstream(call));
    if (!kont__throws_own(result, stage->owner)) {
        return kont_result_retain(result);
    }
    /* All but take then look at the job, whose cancellation the abort may have hidden. [FLOW-20] */
    KONT_RETURN(
        kont_unit_or(stage->flow->function ? kont_ensure_active(kont_call_context(call)) : NULL));
}

KONT_ROUTINE(take_value_or_last, .arity = 1) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    if (++stage->count < stage->flow->number) {
        return kont__emit_downstream(call, call->args[0]);
    }
    KONT_AWAIT(kont__emit_downstream(call, call->args[0]));
    KONT_RETURN(kont__abort_flow(stage));
}

kont_flow *kont_flow_take(kont_flow *flow, int count) {
    static const kont__flow_class type = {__func__, .collect = &collect_until_aborted,
                                          .on_value = &take_value_or_last};
    return count > 0 ? kont__operator(&type, flow, count)
                     : kont__refuse_flow(flow, "The count of take must be positive");
}

/* [FLOW-16] */
KONT_ROUTINE(take_while_true, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(kont__apply_to_value(call));
    KONT_RETURN(kont__is_true(result) ? kont__emit_downstream(call, call->args[0])
                                      : kont__abort_flow(kont__stage_of(call)));
}

kont_flow *kont_flow_take_while(kont_flow *flow, kont_function *predicate) {
    static const kont__flow_class type = {__func__, .arity = 1, .collect = &collect_until_aborted,
                                          .on_value = &take_while_true};
    return kont__operator_with(&type, flow, predicate, 0);
}

/* For first, the `downstream` is the predicate, if any, and `count` says that a value is held. */
KONT_ROUTINE(keep_first, .arity = 1) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    KONT_AWAIT(stage->downstream ? kont__emit_downstream(call, call->args[0])
                                 : kont_success(kont_int(true)));
    if (kont__is_true(result)) {
        kont_hold(&stage->held, kont_value_retain(call->args[0]));
        stage->count = true;
        return kont__abort_flow(stage);
    }
    KONT_END;
}

/* [FLOW-17] */
KONT_ROUTINE(find_first, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    stage->owner = kont__owner_new();
    KONT_TRY(kont__collect_into(stage->flow, &keep_first, stage, call->frame));
    KONT_AWAIT(kont__throws_own(result, stage->owner)
                   ? kont_unit_or(kont_ensure_active(kont_call_context(call)))
                   : kont_result_retain(result));
    KONT_RETURN(stage->count
                    ? kont_success(kont_value_retain(stage->held))
                    : kont_failure(kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION,
                                                      "The flow has no such value", NULL)));
}

kont_result kont_flow_first(kont_flow *flow, kont_function *predicate, kont_continuation *caller) {
    KONT__CHECK_FLOW(flow);
    KONT__CHECK(!predicate || kont__takes_at_most(predicate, 1),
                "`predicate` is not a function of arity 1");
    return kont__call_staged(&find_first, flow, predicate, caller);
}

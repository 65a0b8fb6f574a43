/* The steps on flows, and the two ways to make one from a list. */
#include "steps.h"

k_ref k_flow_of(k_refs values) {
    return K_GET(flows, flow_of(values.items, values.count));
}

k_ref k_merge(k_refs flows) {
    return K_GET(merged_flows, merge(flows.items, flows.count));
}

static k_ref action_of(const host_running *step) {
    return host_inner_function(step, K_IT | K_GIVES_UNIT);
}

static k_result collect(const host_running *step, k_ref flow) {
    return K_TRY(flows, collect(flow, action_of(step), step->caller));
}

static k_result state_in(const host_running *step) {
    return K_TRY(sharing, state_in_first(step->a, step->b, step->caller));
}

STEP(emit, (k_ref value), K_TRY(flows, emit(step->captured->receiver, step->a, step->caller)),
     .a = value)
STEP(collect, (k_ref flow, k_code action), collect(step, step->a), .a = flow, .code = action)
STEP(collect_latest, (k_ref flow, k_code action),
     K_TRY(merged_flows, collect_latest(step->a, action_of(step), step->caller)), .a = flow,
     .code = action)
STEP(first, (k_ref flow, k_code predicate),
     K_TRY(flows,
           first(step->a, step->code ? host_inner_function(step, K_IT) : NULL, step->caller)),
     .a = flow, .code = predicate)
STEP(emit_to, (k_ref shared, k_ref value),
     K_TRY(shared_flows, emit(step->a, step->b, step->caller)), .a = shared, .b = value)
STEP(try_emit, (k_ref shared, k_ref value), k_return(k_try_emit(step->a, step->b)), .a = shared,
     .b = value)
STEP(set_value, (k_ref state, k_ref value), host_unit_unless_thrown(k_set_value(step->a, step->b)),
     .a = state, .b = value)
STEP(update, (k_ref state, k_code function),
     host_unit_unless_thrown(K_TRY(state_flows, update(step->a, host_inner_lambda(step, K_IT)))),
     .a = state, .code = function)
STEP(collect_state_in, (k_ref flow, k_ref context, k_code action),
     host_call_then(step, state_in, collect), .a = flow, .b = context, .code = action)

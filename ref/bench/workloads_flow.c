/* The workloads of cold flows. jvm/Channels.kt has their source. */
#include "bench.h"

/* { repeat(size) { emit(0) } } */
KONT_ROUTINE(zeros, .arity = 1, .locals = sizeof(intptr_t)) {
    intptr_t *emitted = kont_call_locals(call);
    KONT_BEGIN;
    for (; *emitted < kont_as_int(call->data); ++*emitted) {
        KONT_AWAIT(kont_emit(kont_as_object(call->args[0]), kont_int(0), call->frame));
    }
    KONT_END;
}

/* The next three never suspend, and so need no frame. */

static kont_result increment(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    return kont_success(kont_int(kont_as_int(args[0]) + 1));
}

static kont_result is_positive(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    return kont_success(kont_int(kont_as_int(args[0]) > 0));
}

static kont_result add_up(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    tally += kont_as_int(args[0]);
    return kont_success(kont_unit());
}

/* { flow(zeros).map(increment).filter(isPositive).collect(addUp) } */
KONT_ROUTINE(collect_all, .arity = 1) {
    static const kont_function_class mapper = {.arity = 1, .invoke = increment};
    static const kont_function_class predicate = {.arity = 1, .invoke = is_positive};
    static const kont_function_class collector = {.arity = 1, .invoke = add_up};
    kont_flow *flow = kont_flow_new(kont_routine_new(&zeros, call->data));
    flow = kont_flow_map(flow, kont_function_new(&mapper, kont_null()));
    flow = kont_flow_filter(flow, kont_function_new(&predicate, kont_null()));
    kont_function *adder = made(kont_function_new(&collector, kont_null()));
    kont_hold(&call->held[0], kont_object(flow));
    kont_hold(&call->held[1], kont_object(adder));
    return kont_flow_collect(flow, adder, call->frame);
}

void pipeline(int size) {
    kont_function *block = made(kont_routine_new(&collect_all, kont_int(size)));
    must(kont_result_exception(kont_run_blocking(kont_empty_context(), block)));
    kont_release(block);
}

/* The same three as users write them: routines, whose data is a box of what they capture. */

typedef struct captures {
    int step;
    int threshold;
    long *sum;
} captures;

static const captures *captured(const kont_call *call) {
    return kont_box_data(kont_as_object(call->data));
}

KONT_ROUTINE(add_step, .arity = 1) {
    return kont_success(kont_int(kont_as_int(call->args[0]) + captured(call)->step));
}

KONT_ROUTINE(exceeds_threshold, .arity = 1) {
    return kont_success(kont_int(kont_as_int(call->args[0]) > captured(call)->threshold));
}

KONT_ROUTINE(add_to_sum, .arity = 1) {
    *captured(call)->sum += kont_as_int(call->args[0]);
    return kont_success(kont_unit());
}

static kont_function *closure_new(const kont_routine *routine) {
    void *box = made(kont_box_new(sizeof(captures), NULL));
    *(captures *)kont_box_data(box) = (captures){.step = 1, .threshold = 0, .sum = &tally};
    kont_function *closure = made(kont_routine_new(routine, kont_object(box)));
    kont_release(box);
    return closure;
}

/* flow.collect(addToSum), as the last act of `call`. Takes `flow`. */
static kont_result collect_sum(kont_call *call, kont_flow *flow) {
    kont_function *adder = closure_new(&add_to_sum);
    kont_hold(&call->held[0], kont_object(flow));
    kont_hold(&call->held[1], kont_object(adder));
    return kont_flow_collect(flow, adder, call->frame);
}

/* { flow(zeros).map(addStep).filter(exceedsThreshold).collect(addToSum) } */
KONT_ROUTINE(collect_here, .arity = 1) {
    kont_flow *flow = kont_flow_new(kont_routine_new(&zeros, call->data));
    flow = kont_flow_map(flow, closure_new(&add_step));
    return collect_sum(call, kont_flow_filter(flow, closure_new(&exceeds_threshold)));
}

void pipeline_of_routines(int size) {
    run_routine(kont_empty_context(), &collect_here, size);
}

/* { flow(zeros).map(addStep).flowOn(otherThread).buffer().collect(addToSum) } */
KONT_ROUTINE(collect_from_afar, .arity = 1) {
    kont_flow *flow = kont_flow_new(kont_routine_new(&zeros, call->data));
    flow = kont_flow_on(kont_flow_map(flow, closure_new(&add_step)), other_thread);
    return collect_sum(call, kont_flow_buffer(flow, KONT_BUFFERED, KONT_SUSPEND));
}

void flow_on(int size) {
    run_routine(kont_empty_context(), &collect_from_afar, size);
}

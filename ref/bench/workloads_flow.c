/* The workload of a flow. jvm/Channels.kt has its source. */
#include "bench.h"

#ifndef KONT_ROUTINE /* The kont.h of the two-file form has it. */
#include <kont/routine.h>
#endif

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

/* The workloads of hot flows. jvm/Channels.kt has the source of fan_out. */
#include "bench.h"

static kont_flow *hot;
static int subscribers;

/* { tally += it } */
KONT_ROUTINE(add_up, .arity = 1) {
    tally += kont_as_int(call->args[0]);
    return kont_success(kont_unit());
}

/* { hot.collect(addUp) } */
KONT_ROUTINE(subscriber, .arity = 1) {
    kont_function *adder = made(kont_routine_new(&add_up, kont_null()));
    kont_hold(&call->held[0], kont_object(adder));
    return kont_flow_collect(hot, adder, call->frame);
}

/* { launch(each subscriber); yield(); repeat(count) { hot.emit(1) }; yield(); cancelChildren() } */
KONT_ROUTINE(publisher, .arity = 1, .locals = sizeof(int)) {
    int *emitted = kont_call_locals(call);
    KONT_BEGIN;
    for (int i = 0; i < subscribers; i++) {
        launch_routine(call, KONT_START_DEFAULT, &subscriber, 0);
    }
    KONT_AWAIT(kont_yield(call->frame));
    for (; *emitted < kont_as_int(call->data); ++*emitted) {
        KONT_AWAIT(kont_shared_flow_emit(hot, kont_int(1), call->frame));
    }
    KONT_AWAIT(kont_yield(call->frame));
    must(kont_job_cancel_children(kont_context_job(kont_call_context(call)), NULL));
    KONT_END;
}

void fan_out(int size) {
    must(kont_shared_flow_new(0, 0, KONT_SUSPEND, &hot));
    subscribers = SUBSCRIBERS;
    run_routine(kont_empty_context(), &publisher, size);
    kont_release(hot);
}

/* Each subscriber gets the initial 0, then the one value, and leaves. */
void state_subscribers(int size) {
    must(kont_state_flow_new(kont_int(0), &hot));
    subscribers = size;
    run_routine(kont_empty_context(), &publisher, 1);
    kont_release(hot);
}

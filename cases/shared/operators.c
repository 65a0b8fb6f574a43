/*
 * flowOn, buffer, conflate and cancellable on a hot flow. Its subscriber is held at the first
 * value, 0, while 1, 2, 3, 4 and 0 are tried. What it gets afterwards shows whether there is a
 * buffer.
 */
#include <case.h>

enum {
    FLOW_ON = 1,
    CANCELLABLE,
    RENDEZVOUS,
    CONFLATE,
    CONFLATED,
    ONE,
    TWO,
    DEFAULT,
    DROP_OLDEST_OF_TWO,
    DROP_LATEST_OF_ONE
};

static k_ref with_operator(k_ref flow, int which) {
    static const struct {
        int capacity;
        kcts_overflow overflow;
    } buffers[] = {[RENDEZVOUS] = {KCTS_RENDEZVOUS, KCTS_SUSPEND},
                   [CONFLATED] = {KCTS_CONFLATED, KCTS_SUSPEND},
                   [ONE] = {1, KCTS_SUSPEND},
                   [TWO] = {2, KCTS_SUSPEND},
                   [DEFAULT] = {KCTS_BUFFERED, KCTS_SUSPEND},
                   [DROP_OLDEST_OF_TWO] = {2, KCTS_DROP_OLDEST},
                   [DROP_LATEST_OF_ONE] = {1, KCTS_DROP_LATEST}};
    switch (which) {
    case FLOW_ON:
        return k_flow_on(flow, k_queue_dispatcher("other"));
    case CANCELLABLE:
        return k_cancellable(flow);
    case CONFLATE:
        return k_conflate(flow);
    default:
        return k_buffer(flow, buffers[which].capacity, buffers[which].overflow);
    }
}

/* The values go into `source`, and come out of `flow`. */
static void play(k_ref source, k_ref flow) {
    k_ref hold = k_job(NULL);
    for (const int *which = k_parameters(); *which; which++)
        flow = with_operator(flow, *which);
    k_run_all();
    k_ref subscriber = k_launch_in(k_on_each(flow, k_steps(s_log_value("got", k_it), s_join(hold))),
                                   k_scope_of(NULL));
    for (int i = 1; i <= 5; i++) {
        k_run_all();
        k_try_emit(source, k_int(i % 5));
    }
    k_run_all();
    k_cancel(hold, NULL);
    k_run_all();
    k_cancel(subscriber, NULL);
    k_run_all();
}

static k_ref replaying_zero(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_try_emit(shared, k_int(0));
    return shared;
}

static void on_shared(void) {
    k_ref shared = replaying_zero();
    play(shared, shared);
}

static void on_state(void) {
    k_ref state = k_state_flow(k_int(0));
    play(state, state);
}

/* Two values fit into this flow, one waits in the sharing coroutine, and one fits into the source.
 */
static void on_share_in(void) {
    k_ref source = replaying_zero(), job = k_job(NULL);
    play(source, k_share_in(k_buffer(source, 1, KCTS_SUSPEND), k_scope_of(job), k_eagerly(), 1));
    k_cancel(job, NULL);
    k_run_all();
}

static void on_state_in(void) {
    k_ref source = replaying_zero(), job = k_job(NULL);
    play(source, k_state_in(source, k_scope_of(job), k_eagerly(), NULL));
    k_cancel(job, NULL);
    k_run_all();
}

#define GOT(value) "main  got  " #value "\n"
#define NEEDS "context dispatchers jobs flows channel-flows shared-flows"
#define STATE NEEDS " state-flows"

static const k_case cases[] = {
    {"shared/operators/have-no-effect-on-a-shared-flow", "SHARED-13", NEEDS, on_shared,
     K_WITH(RENDEZVOUS, CANCELLABLE, FLOW_ON, RENDEZVOUS), GOT(0) GOT(1)},
    {"shared/operators/have-no-effect-on-share-in", "SHARED-13", NEEDS " sharing", on_share_in,
     K_WITH(RENDEZVOUS, CANCELLABLE, FLOW_ON, RENDEZVOUS), GOT(0) GOT(1) GOT(2) GOT(3) GOT(4)},
    {"shared/operators/buffer-of-one-adds-room", "SHARED-13", NEEDS, on_shared,
     K_WITH(FLOW_ON, ONE), GOT(0) GOT(1) GOT(2) GOT(3)},
    {"shared/operators/default-buffer-adds-room", "SHARED-13", NEEDS, on_shared, K_WITH(DEFAULT),
     GOT(0) GOT(1) GOT(2) GOT(3) GOT(4) GOT(0)},
    {"shared/operators/conflate-keeps-the-latest", "SHARED-13", NEEDS, on_shared, K_WITH(CONFLATE),
     GOT(0) GOT(0)},
    {"shared/operators/have-no-effect-on-a-state-flow", "STATE-7", STATE, on_state,
     K_WITH(RENDEZVOUS, CANCELLABLE, FLOW_ON, CONFLATE, CONFLATED), GOT(0)},
    {"shared/operators/have-no-effect-on-state-in", "STATE-7", NEEDS " sharing", on_state_in,
     K_WITH(RENDEZVOUS, CANCELLABLE, FLOW_ON, CONFLATE, CONFLATED), GOT(0)},
    {"shared/operators/buffer-of-one-keeps-states", "STATE-7", STATE, on_state, K_WITH(ONE),
     GOT(0) GOT(1) GOT(2) GOT(0)},
    {"shared/operators/buffer-after-conflate-keeps-states", "STATE-7", STATE, on_state,
     K_WITH(CONFLATE, TWO), GOT(0) GOT(1) GOT(2) GOT(3) GOT(0)},
    {"shared/operators/default-buffer-keeps-states", "STATE-7", STATE, on_state, K_WITH(DEFAULT),
     GOT(0) GOT(1) GOT(2) GOT(3) GOT(4) GOT(0)},
    {"shared/operators/buffer-drops-the-oldest-states", "STATE-7", STATE, on_state,
     K_WITH(DROP_OLDEST_OF_TWO), GOT(0) GOT(4) GOT(0)},
    {"shared/operators/buffer-drops-the-latest-states", "STATE-7", STATE, on_state,
     K_WITH(DROP_LATEST_OF_ONE), GOT(0) GOT(1)},
};
K_CASES(cases);

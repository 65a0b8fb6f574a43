/* What a collection leaves of a source that outlives it, whatever operator is in the way. */
#include "shared.h"

#include <stdio.h>

enum {
    CONSUMED = 1,
    RECEIVED,
    CALLBACK,
    SHARED,
    STATE
};

/* It gives a 1, and then waits. `origin` is its channel, or a job that its clean-up cancels. */
typedef struct source {
    k_ref flow, origin;
} source;

static source source_new(void) {
    if (k_parameter() == STATE)
        return (source){k_state_flow(k_int(1)), NULL};
    if (k_parameter() == SHARED) {
        k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
        k_try_emit(shared, k_int(1));
        return (source){shared, NULL};
    }
    if (k_parameter() == CALLBACK) {
        k_ref callback = k_job(NULL);
        const k_step *cleans_up = s_cancel(callback);
        k_code block = k_steps(s_send(k_this, k_int(1)), s_await_close(k_steps(cleans_up)));
        return (source){k_callback_flow(block), callback};
    }
    k_ref channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    return (source){k_parameter() == CONSUMED ? k_consume_as_flow(channel)
                                              : k_receive_as_flow(channel),
                    channel};
}

static const char *what_is_left(source of) {
    if (k_parameter() >= SHARED)
        return k_as_number(k_value(k_subscription_count(of.flow))) == 0 ? "free" : "held";
    if (k_parameter() == CALLBACK)
        return K_ASK(jobs, is_cancelled(of.origin)) ? "free" : "held";
    if (K_ASK(channels, result_is_closed(k_try_send(of.origin, k_int(2)))))
        return "closed";
    k_run_all();
    return K_ASK(channels, result_is_success(k_try_receive(of.origin))) ? "free" : "held";
}

/* Its failure goes no further. */
static k_ref start(k_ref flow) {
    k_ref collector =
        k_launch_in(k_catch(flow, k_steps(s_value(k_unit()))), k_timed_scope_of(NULL));
    pass_a_period();
    return collector;
}

/* The collector stops, fails, and is cancelled. */
static void collector_leaves(void) {
    for (int which = TRANSFORM; which <= SAMPLE; which++) {
        source stops = source_new(), fails = source_new(), waits = source_new();
        start(k_take(through_operator(which, stops.flow), 1));
        start(k_on_each(through_operator(which, fails.flow), k_steps(s_throw("error"))));
        k_cancel(start(through_operator(which, waits.flow)), NULL);
        k_run_all();
        char left[32];
        snprintf(left, sizeof left, "%s %s %s", what_is_left(stops), what_is_left(fails),
                 what_is_left(waits));
        k_log_name(operator_names[which], left);
    }
}
#define ALL_FREE(name) "main  " name "  free free free\n"
#define ALL_CLOSED(name) "main  " name "  closed closed closed\n"

static void is_dropped(const char *kind, source up, k_ref flow) {
    k_ref collector = start(flow);
    pass_a_period();
    k_log_name(kind, K_ASK(jobs, is_completed(collector)) ? what_is_left(up) : "running");
}

#define DROP(kind, flow) (up = source_new(), is_dropped(kind, up, flow))

/* An operator has no more use for the source. The other flow ends or fails after a while. */
static void operator_leaves(void) {
    k_ref one = k_int(1);
    k_ref ends = k_flow(k_steps(s_emit(one), s_delay(PERIOD)));
    k_ref fails = k_flow(k_steps(s_emit(one), s_delay(PERIOD), s_throw("error")));
    k_ref twice = k_flow(k_steps(s_emit(one), s_delay(PERIOD), s_emit(k_int(2))));
    k_code left = k_steps(s_value(k_it));
    source up;
    DROP("timeout", k_flow_timeout(up.flow, PERIOD));
    DROP("take-while", k_take_while(up.flow, k_steps(s_value(k_bool(false)))));
    DROP("map-fails", k_map(up.flow, k_steps(s_throw("error"))));
    DROP("zip-ends", k_zip(ends, up.flow, left));
    DROP("zip-second-ends", k_zip(up.flow, ends, left));
    DROP("zip-fails", k_zip(fails, up.flow, left));
    DROP("zip-second-fails", k_zip(up.flow, fails, left));
    DROP("combine-fails", k_combine(fails, up.flow, left));
    DROP("combine-second-fails", k_combine(up.flow, fails, left));
    DROP("merge-fails", k_merge(k_list(up.flow, fails)));
    DROP("outer-fails", k_flat_map_merge(fails, 2, k_steps(s_value(up.flow))));
    DROP("superseded",
         k_transform_latest(twice,
                            k_steps(s_if_same(k_it, one, k_steps(s_collect(up.flow, left))))));
    DROP("first", k_flow(k_steps(s_first(up.flow, NULL))));
}
#define DROPPED(left)                                                                              \
    "main  timeout               " left                                                            \
    "\n"                                                                                           \
    "main  take-while            " left                                                            \
    "\n"                                                                                           \
    "main  map-fails             " left                                                            \
    "\n"                                                                                           \
    "main  zip-ends              " left                                                            \
    "\n"                                                                                           \
    "main  zip-second-ends       " left                                                            \
    "\n"                                                                                           \
    "main  zip-fails             " left                                                            \
    "\n"                                                                                           \
    "main  zip-second-fails      " left                                                            \
    "\n"                                                                                           \
    "main  combine-fails         " left                                                            \
    "\n"                                                                                           \
    "main  combine-second-fails  " left                                                            \
    "\n"                                                                                           \
    "main  merge-fails           " left                                                            \
    "\n"                                                                                           \
    "main  outer-fails           " left                                                            \
    "\n"                                                                                           \
    "main  superseded            " left                                                            \
    "\n"                                                                                           \
    "main  first                 " left "\n"

static void channel_closes(void) {
    k_ref causes[] = {NULL, k_error("cause")};
    for (int which = TRANSFORM; which <= SAMPLE; which++) {
        for (int i = 0; i < 2; i++) {
            source up = source_new();
            k_call_in(
                operator_names[which], k_timed_scope_of(NULL),
                k_steps(s_collect(through_operator(which, up.flow), k_steps(s_value(k_unit())))));
            pass_a_period();
            k_must(k_try_close(up.origin, causes[i]));
            pass_a_period();
        }
    }
}
#define ENDS_WITH_IT(name) "main  " name "  value unit\nmain  " name "  thrown cause\n"

static k_result names_the_failure(k_frame *f, k_result in) {
    (void)in;
    k_log_name(operator_names[f->n], k_is_cancellation(k_argument(f, 1)) ? "cancelled" : "refused");
    return k_return_unit();
}

/* Kotlin/JVM's timeout fuses anew for each collection, and so forgets the first. */
static void collected_twice(void) {
    for (int which = TRANSFORM; which <= SAMPLE; which++) {
        if (which == TIMEOUT)
            continue;
        source up = source_new();
        k_must(k_try_close(up.origin, NULL));
        k_ref flow = through_operator(which, up.flow);
        start(flow);
        start(K_GET(flows, catching(flow, k_function(names_the_failure, .arity = 2, .n = which))));
    }
}
#define REFUSED(name) "main  " name "  refused\n"

#define NEEDS "context dispatchers delay jobs channels flows channel-flows merged-flows timed-flows"
#define HOT NEEDS " shared-flows state-flows"
#define ALONE                                                                                      \
    "context dispatchers delay jobs flows merged-flows timed-flows shared-flows state-flows"

static const k_case cases[] = {
    {"flow/sources/collector-cancels-a-consumed-channel", "BUFFER-14 LAW-2", NEEDS,
     collector_leaves, K_WITH(CONSUMED), EVERY_OPERATOR(ALL_CLOSED)},
    {"flow/sources/collector-spares-a-received-channel", "BUFFER-13 LAW-2", NEEDS, collector_leaves,
     K_WITH(RECEIVED), EVERY_OPERATOR(ALL_FREE)},
    {"flow/sources/collector-ends-a-callback", "BUFFER-4 LAW-2", NEEDS " produce", collector_leaves,
     K_WITH(CALLBACK), EVERY_OPERATOR(ALL_FREE)},
    {"flow/sources/collector-leaves-a-shared-flow", "SHARED-11 LAW-2", HOT, collector_leaves,
     K_WITH(SHARED), EVERY_OPERATOR(ALL_FREE)},
    {"flow/sources/collector-leaves-a-state-flow", "SHARED-11 LAW-2", HOT, collector_leaves,
     K_WITH(STATE), EVERY_OPERATOR(ALL_FREE)},
    {"flow/sources/operator-cancels-a-consumed-channel", "BUFFER-14 TIME-5 MERGE-9 MERGE-10",
     NEEDS " cancellable", operator_leaves, K_WITH(CONSUMED), DROPPED("closed")},
    {"flow/sources/operator-spares-a-received-channel", "BUFFER-13 TIME-5 MERGE-9 MERGE-10",
     NEEDS " cancellable", operator_leaves, K_WITH(RECEIVED), DROPPED("free")},
    {"flow/sources/operator-ends-a-callback", "BUFFER-4 TIME-5 MERGE-9 MERGE-10",
     NEEDS " produce cancellable", operator_leaves, K_WITH(CALLBACK), DROPPED("free")},
    {"flow/sources/operator-leaves-a-shared-flow", "SHARED-11 TIME-5 MERGE-9 MERGE-10",
     ALONE " cancellable", operator_leaves, K_WITH(SHARED), DROPPED("free")},
    {"flow/sources/operator-leaves-a-state-flow", "SHARED-11 TIME-5 MERGE-9 MERGE-10",
     ALONE " cancellable", operator_leaves, K_WITH(STATE), DROPPED("free")},
    {"flow/sources/consumed-channel-closes", "BUFFER-14 LAW-4", NEEDS " builders", channel_closes,
     K_WITH(CONSUMED), EVERY_OPERATOR(ENDS_WITH_IT)},
    {"flow/sources/received-channel-closes", "BUFFER-13 LAW-4", NEEDS " builders", channel_closes,
     K_WITH(RECEIVED), EVERY_OPERATOR(ENDS_WITH_IT)},
    {"flow/sources/consumed-channel-is-collected-once", "BUFFER-14", NEEDS, collected_twice,
     K_WITH(CONSUMED),
     SEQUENTIAL(REFUSED) BUFFERING(REFUSED) MERGING(REFUSED) REFUSED("debounce") FURTHER(REFUSED)
         REFUSED("sample")},
};
K_CASES(cases);

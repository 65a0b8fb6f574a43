/* Rules that hold whatever operator is in the way. Each operator gives its name to the events. A
 * row has the first and the last that it plays. */
#include "shared.h"

static k_ref scope(void) {
    return k_parameter() >= TIMEOUT ? k_timed_scope_of(NULL) : k_scope_of(NULL);
}

static void settle(void) {
    if (k_parameter() >= TIMEOUT)
        pass_a_period();
    else
        k_run_all();
}

static void collect(int which, k_ref flow, k_code action) {
    k_call_in(operator_names[which], scope(), k_steps(s_collect(flow, action)));
    settle();
}

#define EACH_OPERATOR for (int which = k_parameter(); which <= k_parameters()[1]; which++)

static k_result ignores(k_result result) {
    (void)result;
    return k_return_unit();
}

/* The flow { } around the operator refuses a value that comes from another coroutine. */
static void without_a_job(void) {
    EACH_OPERATOR {
        k_ref inner =
            through_operator(which, k_flow(k_steps(s_coroutine_scope(k_steps(s_emit(k_int(1)))))));
        k_ref outer = k_flow(k_steps(s_collect(inner, k_steps(s_emit(k_it)))));
        k_code collects =
            k_steps(s_collect(outer, k_steps(s_log_value(operator_names[which], k_it))));
        k_ref function = k_function_of(0, k_steps(s_log_ending(operator_names[which], collects)));
        k_result start =
            k_start_unintercepted_or_return(function, NULL, k_continuation(scope(), ignores));
        if (!k_is_suspended(start))
            k_must(start);
        settle();
    }
}
#define DELIVERS(name) "main  " name "  1\nmain  " name "  value unit\n"

static void before_cancellable(void) {
    k_ref one = k_int(1), ones = k_flow_of(k_list(one, one, one));
    EACH_OPERATOR {
        k_ref job = k_job(NULL);
        k_code action = k_steps(s_log_value(operator_names[which], k_it), s_cancel(job));
        k_call_in(operator_names[which], k_scope_of(job),
                  k_steps(s_collect(k_cancellable(through_operator(which, ones)), action)));
        settle();
    }
}
#define STOPS(name) "main  " name "  1\nmain  " name "  cancelled\n"

static void collector_throws_a_cancellation(void) {
    EACH_OPERATOR {
        collect(which, through_operator(which, k_flow_of(k_list(k_int(1)))),
                k_steps(s_rethrow(k_cancellation("stop"))));
    }
}

static void upstream_throws_a_cancellation(void) {
    EACH_OPERATOR {
        collect(which, through_operator(which, k_flow(k_steps(s_rethrow(k_cancellation("stop"))))),
                k_steps(s_value(k_unit())));
    }
}
#define THROWS_IT(name) "main  " name "  cancelled\n"

static int counted;

static k_result adds_up(k_frame *f, k_result in) {
    (void)in;
    counted += k_as_int(k_argument(f, 0));
    return k_return_unit();
}

static k_ref adding_up(k_ref flow) {
    return K_GET(flows, on_each(flow, k_function(adds_up, .arity = 1)));
}

/* Three collections of one flow. Each adds 1 as it starts, and 10 with its last value. */
static void side_by_side(void) {
    EACH_OPERATOR {
        k_ref gate = k_job(NULL);
        const k_step *starts =
            s_collect(adding_up(k_flow_of(k_list(k_int(1)))), k_steps(s_emit(k_int(0))));
        k_ref up = k_flow(k_steps(starts, s_join(gate), s_emit(k_int(10))));
        k_ref flow = adding_up(through_operator(which, up));
        counted = 0;
        for (int i = 0; i < 3; i++)
            k_launch_in(flow, scope());
        settle();
        k_log_int(operator_names[which], counted);
        k_complete(gate);
        settle();
        k_log_int(operator_names[which], counted);
    }
}
#define INDEPENDENT(name) "main  " name "  3\nmain  " name "  33\n"

/* Counts the values that come in their turn: 0, 0, 1, 1 and so on. */
static k_result counts_in_turn(k_frame *f, k_result in) {
    (void)in;
    counted += k_as_int(k_argument(f, 0)) == counted / 2;
    return k_return_unit();
}

static void with_a_slow_collector(void) {
    k_ref values[MANY];
    for (int i = 0; i < MANY; i++)
        values[i] = k_int(i / 2);
    EACH_OPERATOR {
        k_ref flow = through_operator(which, k_flow_of((k_refs){values, MANY}));
        counted = 0;
        collect(which, K_GET(flows, on_each(flow, k_function(counts_in_turn, .arity = 1))),
                k_steps(s_yield(), s_yield()));
        k_log_int(operator_names[which], counted);
    }
}
#define IN_ORDER(name) "main  " name "  value unit\nmain  " name "  150\n"

static void after_a_buffer(void) {
    EACH_OPERATOR {
        k_ref work = k_job(NULL);
        k_ref up = adding_up(k_flow(k_steps(s_repeat(MANY, k_steps(s_emit(k_int(1)))))));
        counted = 0;
        collect(which, through_operator(which, k_buffer(up, MANY, KCTS_SUSPEND)),
                k_steps(s_join(work)));
        k_log_int(operator_names[which], counted);
        k_complete(work);
        settle();
    }
}
#define RUNS_AHEAD(name) "main  " name "  150\nmain  " name "  value unit\n"

static k_result notes_the_last(k_frame *f, k_result in) {
    (void)in;
    counted = k_as_int(k_argument(f, 0));
    return k_return_unit();
}

/* The collector is busy with the first value when the gate opens, and until all else waits. */
static void collect_late(int which, k_ref up, k_ref gate) {
    k_ref work = k_job(NULL);
    k_ref flow =
        K_GET(flows, on_each(through_operator(which, up), k_function(notes_the_last, .arity = 1)));
    collect(which, flow, k_steps(s_join(work)));
    k_complete(gate);
    settle();
    k_complete(work);
    settle();
}

/* The upstream ends on its second value, or on its fourth, or does that before a buffer. */
static void ends_behind_a_busy_collector(void) {
    EACH_OPERATOR {
        for (int form = 0; form < 3; form++) {
            k_ref gate = k_job(NULL);
            const k_step *others = s_repeat(form == 0 ? 0 : 2, k_steps(s_emit(k_int(2))));
            k_ref up = k_flow(k_steps(s_emit(k_int(1)), s_join(gate), others, s_emit(k_int(3))));
            collect_late(which, form == 2 ? k_buffer(up, MANY, KCTS_SUSPEND) : up, gate);
            k_log_int(operator_names[which], counted);
        }
    }
}
#define ENDS_ON(name, number) "main  " name "  value unit\nmain  " name "  " #number "\n"
#define LAST_ARRIVES(name) ENDS_ON(name, 3) ENDS_ON(name, 3) ENDS_ON(name, 3)

static void closes_behind_a_busy_collector(void) {
    k_ref error = k_error("error");
    EACH_OPERATOR {
        k_ref gate = k_job(NULL);
        k_code block = k_steps(s_send(k_this, k_int(1)), s_join(gate), s_close(k_this, error));
        collect_late(which, k_channel_flow(block), gate);
    }
}
#define CAUSE_ARRIVES(name) "main  " name "  thrown error\n"

static void ends_with_an_equal_value(void) {
    k_ref one = k_int(1);
    EACH_OPERATOR {
        k_ref gate = k_job(NULL);
        k_ref up = k_flow(k_steps(s_emit(one), s_join(gate), s_emit(one)));
        counted = 0;
        collect(which, adding_up(through_operator(which, up)), k_steps(s_value(k_unit())));
        k_complete(gate);
        settle();
        k_log_int(operator_names[which], counted);
    }
}
#define BOTH_ARRIVE(name) ENDS_ON(name, 2)

#define LEAST "context dispatchers jobs flows"
#define NEEDS LEAST " builders"
#define BUFFERS NEEDS " channels channel-flows"
#define MERGES NEEDS " merged-flows"
#define TIMES NEEDS " delay timed-flows"

static const k_case cases[] = {
    {"flow/every-operator/sequential-needs-no-job", "FLOW-4 FLOW-7", NEEDS, without_a_job,
     K_WITH(TRANSFORM, RETRY_WHEN), SEQUENTIAL(DELIVERS)},
    {"flow/every-operator/buffering-needs-no-job", "FLOW-4 FLOW-7", BUFFERS, without_a_job,
     K_WITH(BUFFER, CONFLATE), BUFFERING(DELIVERS)},
    {"flow/every-operator/merging-needs-no-job", "FLOW-4 FLOW-7", MERGES, without_a_job,
     K_WITH(MERGE, COMBINE), MERGING(DELIVERS)},
    {"flow/every-operator/timed-needs-no-job", "FLOW-4 FLOW-7", TIMES, without_a_job,
     K_WITH(TIMEOUT, DEBOUNCE), TIMED(DELIVERS)},
    {"flow/every-operator/sequential-is-made-cancellable", "FLOW-12", NEEDS, before_cancellable,
     K_WITH(TRANSFORM, RETRY_WHEN), SEQUENTIAL(STOPS)},
    {"flow/every-operator/buffering-is-made-cancellable", "FLOW-12", BUFFERS, before_cancellable,
     K_WITH(BUFFER, CONFLATE), BUFFERING(STOPS)},
    {"flow/every-operator/merging-is-made-cancellable", "FLOW-12", MERGES, before_cancellable,
     K_WITH(MERGE, COMBINE), MERGING(STOPS)},
    {"flow/every-operator/sequential-passes-the-collectors-cancellation", "FLOW-3", NEEDS,
     collector_throws_a_cancellation, K_WITH(TRANSFORM, RETRY_WHEN), SEQUENTIAL(THROWS_IT)},
    {"flow/every-operator/buffering-passes-the-collectors-cancellation", "FLOW-3", BUFFERS,
     collector_throws_a_cancellation, K_WITH(BUFFER, CONFLATE), BUFFERING(THROWS_IT)},
    {"flow/every-operator/merging-passes-the-collectors-cancellation", "FLOW-3", MERGES,
     collector_throws_a_cancellation, K_WITH(MERGE, COMBINE), MERGING(THROWS_IT)},
    {"flow/every-operator/timed-passes-the-collectors-cancellation", "FLOW-3", TIMES,
     collector_throws_a_cancellation, K_WITH(TIMEOUT, DEBOUNCE), TIMED(THROWS_IT)},
    {"flow/every-operator/sequential-passes-the-upstreams-cancellation", "FLOW-3", NEEDS,
     upstream_throws_a_cancellation, K_WITH(TRANSFORM, RETRY_WHEN), SEQUENTIAL(THROWS_IT)},
    {"flow/every-operator/buffering-passes-the-upstreams-cancellation", "FLOW-3",
     NEEDS " channel-flows", upstream_throws_a_cancellation, K_WITH(BUFFER, CONFLATE),
     BUFFERING(THROWS_IT)},
    {"flow/every-operator/sequential-serves-several-at-once", "FLOW-1", LEAST, side_by_side,
     K_WITH(TRANSFORM, RETRY_WHEN), SEQUENTIAL(INDEPENDENT)},
    {"flow/every-operator/buffering-serves-several-at-once", "FLOW-1",
     LEAST " channels channel-flows", side_by_side, K_WITH(BUFFER, CONFLATE),
     BUFFERING(INDEPENDENT)},
    {"flow/every-operator/merging-serves-several-at-once", "FLOW-1", LEAST " merged-flows",
     side_by_side, K_WITH(MERGE, COMBINE), MERGING(INDEPENDENT)},
    {"flow/every-operator/timed-serves-several-at-once", "FLOW-1", LEAST " delay timed-flows",
     side_by_side, K_WITH(TIMEOUT, DEBOUNCE), TIMED(INDEPENDENT)},
    {"flow/every-operator/buffering-keeps-the-order", "LAW-7", BUFFERS, with_a_slow_collector,
     K_WITH(BUFFER, CALLBACK_FLOW), LOSSLESS_BUFFERING(IN_ORDER)},
    {"flow/every-operator/merging-keeps-the-order", "LAW-7", MERGES, with_a_slow_collector,
     K_WITH(MERGE, ZIP_SECOND), LOSSLESS_MERGING(IN_ORDER)},
    {"flow/every-operator/merging-leaves-a-buffer-before-it", "BUFFER-8", MERGES " channel-flows",
     after_a_buffer, K_WITH(MERGE, COMBINE), MERGING(RUNS_AHEAD)},
    {"flow/every-operator/timed-leaves-a-buffer-before-it", "BUFFER-8", TIMES " channel-flows",
     after_a_buffer, K_WITH(TIMEOUT, DEBOUNCE), TIMED(RUNS_AHEAD)},
    {"flow/every-operator/buffering-keeps-the-last-for-a-busy-collector", "LAW-7", BUFFERS,
     ends_behind_a_busy_collector, K_WITH(BUFFER, CONFLATE), BUFFERING(LAST_ARRIVES)},
    {"flow/every-operator/merging-keeps-the-last-for-a-busy-collector", "LAW-7 MERGE-11",
     MERGES " channel-flows", ends_behind_a_busy_collector, K_WITH(MERGE, COMBINE),
     MERGING(LAST_ARRIVES)},
    {"flow/every-operator/timed-keeps-the-last-for-a-busy-collector", "LAW-7 TIME-2",
     TIMES " channel-flows", ends_behind_a_busy_collector, K_WITH(TIMEOUT, DEBOUNCE),
     TIMED(LAST_ARRIVES)},
    {"flow/every-operator/buffering-keeps-a-cause-for-a-busy-collector", "BUFFER-2 LAW-4", BUFFERS,
     closes_behind_a_busy_collector, K_WITH(BUFFER, CONFLATE), BUFFERING(CAUSE_ARRIVES)},
    {"flow/every-operator/merging-keeps-a-cause-for-a-busy-collector", "BUFFER-2 LAW-4",
     MERGES " channels channel-flows", closes_behind_a_busy_collector, K_WITH(MERGE, COMBINE),
     MERGING(CAUSE_ARRIVES)},
    {"flow/every-operator/timed-keeps-a-cause-for-a-busy-collector", "BUFFER-2 LAW-4",
     TIMES " channels channel-flows", closes_behind_a_busy_collector, K_WITH(TIMEOUT, DEBOUNCE),
     TIMED(CAUSE_ARRIVES)},
    {"flow/every-operator/buffering-passes-an-equal-last-value", "LAW-7", BUFFERS,
     ends_with_an_equal_value, K_WITH(BUFFER, CONFLATE), BUFFERING(BOTH_ARRIVE)},
    {"flow/every-operator/merging-passes-an-equal-last-value", "LAW-7 MERGE-11", MERGES,
     ends_with_an_equal_value, K_WITH(MERGE, COMBINE), MERGING(BOTH_ARRIVE)},
    {"flow/every-operator/timed-passes-an-equal-last-value", "LAW-7 TIME-2", TIMES,
     ends_with_an_equal_value, K_WITH(TIMEOUT, DEBOUNCE), TIMED(BOTH_ARRIVE)},
};
K_CASES(cases);

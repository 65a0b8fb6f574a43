/* An exception that the library uses as a signal is an ordinary failure when a user gives it. */
#include <case.h>

static k_ref failure, channel;

static k_result keeps_the_refusal(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(f->n ? K_TRY(channels, send(channel, k_int(1), f->self))
                        : K_TRY(channels, receive(channel, f->self)));
    failure = k_named(f->n ? "closed-send" : "closed-receive", k_original(k_keep(in.handle)));
    return k_return_unit();
}

static k_ref fresh_channel(void) {
    channel = k_channel(1, KCTS_SUSPEND);
    return channel;
}

static void with_each_signal(void (*trial)(void)) {
    for (int sends = 0; sends < 2; sends++) {
        k_must(k_try_close(fresh_channel(), NULL));
        k_launch(k_scope_of(NULL), KCTS_START_DEFAULT,
                 k_function(keeps_the_refusal, .arity = 1, .n = sends));
        k_run_all();
        trial();
    }
    failure = k_exception(KCTS_NO_SUCH_ELEMENT, "no-such-element", NULL);
    trial();
}

/* The parameter says whether the call waits for the close, or comes after it. */
static void meets_the_close(const char *kind, const k_step *step) {
    if (!k_parameter())
        k_must(k_try_close(channel, failure));
    k_calls(kind, k_steps(step));
    k_run_all();
    k_must(k_try_close(channel, failure));
    k_run_all();
}

static void close_with_it(void) {
    k_code nothing = k_steps(s_value(k_unit()));
    meets_the_close("receive", s_receive(fresh_channel()));
    meets_the_close("has-next", s_has_next(k_channel_iterator(fresh_channel())));
    k_log_channel_result("try-receive", k_try_receive(channel));
    meets_the_close("consume-each", s_consume_each(fresh_channel(), nothing));
    meets_the_close("on-receive", s_select(k_steps(s_on_receive(fresh_channel(), nothing))));
    meets_the_close("receive-as-flow", s_collect(k_receive_as_flow(fresh_channel()), nothing));
    meets_the_close("consume-as-flow", s_collect(k_consume_as_flow(fresh_channel()), nothing));
    meets_the_close("catching", s_receive_catching("result", fresh_channel()));
    k_calls("send", k_steps(s_send(channel, k_int(1))));
    k_run_all();
}

static void as_a_cause(void) {
    with_each_signal(close_with_it);
}

#define THROWN(kind, name) "main  " kind "  thrown " name "\n"
#define CLOSED(kind, name) "main  " kind "  closed " name "\n"
#define EACH(log) log("closed-receive") log("closed-send") log("no-such-element")
#define CALLS(name) THROWN("receive", name) THROWN("has-next", name) CLOSED("try-receive", name)
#define BLOCKS(name) THROWN("consume-each", name) THROWN("on-receive", name)
#define FLOWS(name) THROWN("receive-as-flow", name) THROWN("consume-as-flow", name)
#define CATCHING(name) CLOSED("result", name) "main  catching  value unit\n"
#define AS_A_CAUSE(name) CALLS(name) BLOCKS(name) FLOWS(name) CATCHING(name) THROWN("send", name)

enum {
    BUFFER,
    FLAT_MAP_MERGE,
    TRANSFORM_LATEST,
    ZIP,
    COMBINE,
    DEBOUNCE
};

static k_ref with_operator(k_ref flow) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    switch (k_parameter()) {
    case BUFFER:
        return k_buffer(flow, 1, KCTS_SUSPEND);
    case FLAT_MAP_MERGE:
        return k_flat_map_merge(one, 2, k_steps(s_value(flow)));
    case TRANSFORM_LATEST:
        return k_transform_latest(flow, k_steps(s_emit(k_it)));
    case ZIP:
        return k_zip(one, flow, k_steps(s_value(k_it)));
    case COMBINE:
        return k_combine(one, flow, k_steps(s_value(k_it)));
    default:
        return k_debounce(flow, 10);
    }
}

static void runs(const char *kind, const k_step *step) {
    k_call_in(kind, k_parameter() == DEBOUNCE ? k_timed_scope_of(NULL) : k_scope_of(NULL),
              k_steps(step));
    k_run_all();
    if (k_parameter() == DEBOUNCE) { /* It may wait out the last value. */
        k_advance(10);
        k_run_all();
    }
}

static void throw_it_around_the_operator(void) {
    k_code throws = k_steps(s_rethrow(failure));
    runs("upstream", s_collect(with_operator(k_flow(throws)), k_steps(s_log("got"))));
    runs("first", s_first(with_operator(k_flow(throws)), NULL));
    runs("collector", s_collect(with_operator(k_flow_of(k_list(k_int(1)))), throws));
}

static void as_a_failure(void) {
    with_each_signal(throw_it_around_the_operator);
}

#define AS_A_FAILURE(name) THROWN("upstream", name) THROWN("first", name) THROWN("collector", name)

#define NEEDS "context dispatchers jobs builders channels flows "
#define OF_A_CLOSE                                                                                 \
    "CHANNEL-9 CHANNEL-16 CHANNEL-17 CHANNEL-31 CHANNEL-34 SELECT-11 BUFFER-13 BUFFER-14"

static const k_case cases[] = {
    {"result/signals/cause-of-an-earlier-close", OF_A_CLOSE, NEEDS "select channel-flows",
     as_a_cause, K_WITH(false), EACH(AS_A_CAUSE)},
    {"result/signals/cause-of-a-later-close", OF_A_CLOSE, NEEDS "select channel-flows", as_a_cause,
     K_WITH(true), EACH(AS_A_CAUSE)},
    {"result/signals/through-buffer", "FLOW-3 BUFFER-2", NEEDS "channel-flows", as_a_failure,
     K_WITH(BUFFER), EACH(AS_A_FAILURE)},
    {"result/signals/through-flat-map-merge", "FLOW-3 MERGE-2", NEEDS "merged-flows", as_a_failure,
     K_WITH(FLAT_MAP_MERGE), EACH(AS_A_FAILURE)},
    {"result/signals/through-transform-latest", "FLOW-3", NEEDS "merged-flows", as_a_failure,
     K_WITH(TRANSFORM_LATEST), EACH(AS_A_FAILURE)},
    {"result/signals/through-zip", "FLOW-3 MERGE-10", NEEDS "merged-flows", as_a_failure,
     K_WITH(ZIP), EACH(AS_A_FAILURE)},
    {"result/signals/through-combine", "FLOW-3 MERGE-10", NEEDS "merged-flows", as_a_failure,
     K_WITH(COMBINE), EACH(AS_A_FAILURE)},
    {"result/signals/through-debounce", "FLOW-3", NEEDS "delay timed-flows", as_a_failure,
     K_WITH(DEBOUNCE), EACH(AS_A_FAILURE)},
};
K_CASES(cases);

/* Shared and state flows. An operation acts on the newest that fits it. */
#include "interpreter.h"

enum start {
    EAGERLY,
    LAZILY,
    SUBSCRIBED,
    LINGERING
};
enum {
    AS_STATE = 3,     /* in place of a replay */
    MOST_COUNTS = 24, /* A flow that subscribes for each count would never end. */
    LINGER = 2 /* milliseconds before the upstream stops, and again before its replay expires */
};

static bool is_state(const fuzz_made *flow) {
    return flow->code == FUZZ_STATE_FLOW;
}

static bool is_mutable(const fuzz_made *flow) {
    return flow->code == FUZZ_SHARED_FLOW || is_state(flow);
}

bool fuzz_is_hot(const fuzz_made *flow) {
    return is_mutable(flow) || flow->code == FUZZ_SHARE_IN || flow->code == FUZZ_STATE_IN;
}

static k_ref started(int choice) {
    if (choice == EAGERLY)
        return k_eagerly();
    if (choice == LAZILY)
        return k_lazily();
    return choice == SUBSCRIBED ? k_while_subscribed(0, INT64_MAX)
                                : k_while_subscribed(LINGER, LINGER);
}

/* The sharing gets a job of its own, for the program and the clean-up to cancel. */
static k_ref sharing_scope(const fuzz_site *site) {
    k_ref job = k_job(NULL);
    fuzz_record_job(site->index, job);
    return k_plus(fuzz_scope(site, FUZZ_FIRST, FUZZ_NO_PARENT), job);
}

static void share(const fuzz_site *site, k_ref flow) {
    k_ref scope = sharing_scope(site);
    k_ref start = started(site->arguments[0]);
    int replay = site->arguments[1];
    fuzz_record_flow(site, replay == AS_STATE
                               ? K_TRY(sharing, state_in(flow, scope, start, k_int(0)))
                               : k_try_share_in(flow, scope, start, replay));
}

static void act_on(const fuzz_site *site, k_ref flow) {
    const int *arguments = site->arguments;
    fuzz_text label = fuzz_label(site->index, "");
    switch (site->code) {
    case FUZZ_TRY_EMIT:
        k_log_value(label.text, k_try_emit(flow, k_int(arguments[0])));
        break;
    case FUZZ_COMPARE_AND_SET:
        k_log_result(label.text, k_compare_and_set(flow, k_int(arguments[0]), k_int(arguments[1])));
        break;
    case FUZZ_RESET_REPLAY:
        k_log_outcome(label.text, k_reset_replay_cache(flow));
        break;
    case FUZZ_SUBSCRIPTION_COUNT: /* The runtime's own numbers are logged, and go no further. */
        fuzz_record_flow(
            site,
            K_TRY(flows, map(k_subscription_count(flow),
                             FUZZ_LAMBDA(site, .parameters = 1, .log = k_log_number,
                                         .gives = FUZZ_GIVES_NUMBER, .most_calls = MOST_COUNTS))));
        break;
    default:
        share(site, flow);
    }
}

void fuzz_act_on_hot_flow(const fuzz_site *site) {
    const int *arguments = site->arguments;
    if (site->code == FUZZ_STATE_FLOW) {
        fuzz_record_flow(site, K_TRY(state_flows, state_new(k_int(arguments[0]))));
    } else if (site->code == FUZZ_SHARED_FLOW) {
        fuzz_made *made = fuzz_record_flow(
            site, k_try_shared_flow(arguments[0], arguments[1], (kcts_overflow)arguments[2]));
        if (made)
            made->is_fragile = arguments[0] + arguments[1] == 0;
    } else {
        const fuzz_made *flow = fuzz_pick(&fuzz_world.flows, 0,
                                          site->code == FUZZ_SHARE_IN          ? NULL
                                          : site->code == FUZZ_COMPARE_AND_SET ? is_state
                                                                               : is_mutable);
        if (flow)
            act_on(site, flow->object);
    }
}

/* f->data is the upstream. */
static k_result awaits_state(k_frame *f, k_result in) {
    const fuzz_made *flow = f->data;
    const fuzz_site site = fuzz_site_of(f->n, NULL);
    K_SUSPEND_ONCE(K_TRY(sharing, state_in_first(flow->object, sharing_scope(&site), f->self)));
    return fuzz_record_flow(&site, in) ? k_return_unit() : in;
}

/* With no buffer, the JVM holds back or loses a value that comes after that of a cancelled emitter.
 * So there, each emission starts only if the one before it has succeeded. f->data is the flow. */
static k_result emits(k_frame *f, k_result in) {
    fuzz_made *flow = f->data;
    k_ref value = k_int(fuzz_operation_at(f->n)->arguments[0]);
    K_SUSPEND_ONCE(flow->is_blocked = flow->is_fragile,
                   K_TRY(shared_flows, emit(flow->object, value, f->self)));
    flow->is_blocked &= k_is_thrown(in);
    return in;
}

k_result fuzz_call_hot_flow(const fuzz_site *site) {
    bool is_emit = site->code == FUZZ_EMIT_TO;
    fuzz_made *flow = fuzz_pick(&fuzz_world.flows, 0, is_emit ? is_mutable : NULL);
    if (!flow)
        return fuzz_skipped();
    if (is_emit && flow->is_fragile &&
        (flow->is_blocked || k_is_thrown(k_ensure_active(site->context))))
        return fuzz_skipped();
    k_function_spec spec = {.body = is_emit ? emits : awaits_state, .n = site->index, .data = flow};
    return k_invoke(&spec, NULL, site->caller);
}

/* The operations that make a cold flow: from nothing, or from the newest flow. */
#include "interpreter.h"

enum {
    MOST_JOINS = 4 /* Each can multiply the number of values. */
};

enum mapping {
    ON_EACH,
    MAP,
    FILTER,
    TAKE_WHILE
};
enum occasion {
    START,
    COMPLETION,
    CATCH,
    SUBSCRIPTION
};
enum flattening {
    CONCAT,
    MERGE_1,
    MERGE_2
};
enum upstream {
    ON_FIRST,
    ON_SECOND,
    NAMED
};
enum timing {
    DEBOUNCE,
    SAMPLE,
    TIMEOUT
};

fuzz_made *fuzz_record_flow(const fuzz_site *site, k_result made) {
    k_log_outcome(fuzz_label(site->index, "").text, made);
    return k_is_value(made) ? fuzz_record(&fuzz_world.flows, site->index, made.handle) : NULL;
}

static void make_source(const fuzz_site *site) {
    const int *arguments = site->arguments;
    if (site->code == FUZZ_FLOW) {
        fuzz_record_flow(site, K_TRY(flows, flow(FUZZ_LAMBDA(site, .receiver = FUZZ_COLLECTOR))));
    } else if (site->code == FUZZ_FLOW_OF) {
        k_ref values[] = {k_int(-1), k_int(-2), k_int(-3)};
        fuzz_record_flow(site, K_TRY(flows, flow_of(values, (size_t)arguments[0])));
    } else if (site->code == FUZZ_CHANNEL_FLOW) {
        k_ref block = FUZZ_LAMBDA(site, .receiver = FUZZ_PRODUCER);
        fuzz_record_flow(site, arguments[0] ? K_TRY(channel_flows, callback_flow(block))
                                            : K_TRY(channel_flows, channel_flow(block)));
    } else if (fuzz_world.channels.count) {
        k_ref channel = fuzz_pick(&fuzz_world.channels, arguments[0], NULL)->object;
        fuzz_record_flow(
            site, k_return(arguments[1] ? k_consume_as_flow(channel) : k_receive_as_flow(channel)));
    }
}

static k_result each(const fuzz_site *site, k_ref flow) {
    int kind = site->arguments[0];
    if (kind == ON_EACH)
        return K_TRY(flows, on_each(flow, FUZZ_LAMBDA(site, .parameters = 1)));
    if (kind == MAP)
        return K_TRY(flows,
                     map(flow, FUZZ_LAMBDA(site, .parameters = 1, .gives = FUZZ_GIVES_NUMBER)));
    k_ref predicate = FUZZ_LAMBDA(site, .parameters = 1, .gives = FUZZ_GIVES_VERDICT);
    return kind == FILTER ? K_TRY(flows, filter(flow, predicate))
                          : K_TRY(flows, take_while(flow, predicate));
}

static k_result on(const fuzz_site *site, k_ref flow) {
    int occasion = site->arguments[0];
    k_ref action = FUZZ_LAMBDA(site, .receiver = FUZZ_COLLECTOR,
                               .parameters = occasion == COMPLETION || occasion == CATCH);
    switch (occasion) {
    case START:
        return K_TRY(flows, on_start(flow, action));
    case COMPLETION:
        return K_TRY(flows, on_completion(flow, action));
    case CATCH:
        return K_TRY(flows, catching(flow, action));
    default:
        return K_TRY(shared_flows, on_subscription(flow, action));
    }
}

static k_result timed(const fuzz_site *site, k_ref flow) {
    int milliseconds = site->arguments[1];
    if (site->arguments[0] == DEBOUNCE)
        return k_try_debounce(flow, milliseconds);
    if (site->arguments[0] == SAMPLE)
        return k_try_sample(flow, milliseconds);
    return K_TRY(timed_flows, timeout(flow, milliseconds));
}

static const fuzz_made *other_flow(const fuzz_site *site) {
    return fuzz_pick(&fuzz_world.flows, site->arguments[0] + 1, NULL);
}

static k_result join_with_other(const fuzz_site *site, k_ref flow) {
    k_ref other = other_flow(site)->object;
    int kind = site->arguments[1];
    if (site->code == FUZZ_MERGE)
        return K_TRY(merged_flows, merge((k_ref[]){flow, other}, 2));
    if (site->code == FUZZ_PAIR) {
        k_ref transform = FUZZ_LAMBDA(site, .parameters = 2, .gives = FUZZ_GIVES_NUMBER);
        return kind ? K_TRY(merged_flows, combine(flow, other, transform))
                    : K_TRY(merged_flows, zip(flow, other, transform));
    }
    k_ref transform =
        FUZZ_LAMBDA(site, .parameters = 1, .gives = FUZZ_GIVES_CONSTANT, .constant = other);
    return kind == CONCAT ? K_TRY(merged_flows, flat_map_concat(flow, transform))
                          : K_TRY(merged_flows, flat_map_merge(flow, kind, transform));
}

static k_result apply(const fuzz_site *site, k_ref flow) {
    const int *arguments = site->arguments;
    switch (site->code) {
    case FUZZ_TRANSFORM: {
        k_ref transform = FUZZ_LAMBDA(site, .receiver = FUZZ_COLLECTOR, .parameters = 1);
        return arguments[0] ? K_TRY(merged_flows, transform_latest(flow, transform))
                            : K_TRY(flows, transform(flow, transform));
    }
    case FUZZ_EACH:
        return each(site, flow);
    case FUZZ_TAKE:
        return k_try_take(flow, arguments[0] + 1);
    case FUZZ_CANCELLABLE_FLOW:
        return K_TRY(flows, cancellable(flow));
    case FUZZ_ON:
        return on(site, flow);
    case FUZZ_RETRY:
        return K_TRY(flows, retry(flow, arguments[0] + 1,
                                  FUZZ_LAMBDA(site, .parameters = 1, .gives = FUZZ_GIVES_VERDICT)));
    case FUZZ_BUFFER:
        return k_try_buffer(flow, fuzz_capacity(arguments[0]), (kcts_overflow)arguments[1]);
    case FUZZ_FLOW_ON:
        return k_try_flow_on(flow, arguments[0] == NAMED ? k_coroutine_name("upstream")
                                                         : fuzz_element(FUZZ_FIRST + arguments[0]));
    case FUZZ_TIMED:
        return timed(site, flow);
    default:
        return join_with_other(site, flow);
    }
}

/* onSubscription is only for a shared flow. The JVM ignores a policy that is fused with a merge. */
static bool is_applicable(const fuzz_site *site, const fuzz_made *flow) {
    const int *arguments = site->arguments;
    if (site->code == FUZZ_ON && arguments[0] == SUBSCRIPTION)
        return fuzz_is_hot(flow);
    return site->code != FUZZ_BUFFER || !flow->is_fragile || fuzz_is_hot(flow) ||
           (arguments[1] == KCTS_SUSPEND && fuzz_capacity(arguments[0]) != KCTS_CONFLATED);
}

static bool ends_in_merge(const fuzz_site *site, const fuzz_made *upstream) {
    const int *arguments = site->arguments;
    bool may_be_the_same =
        site->code == FUZZ_BUFFER || site->code == FUZZ_FLOW_ON ||
        (site->code == FUZZ_TIMED && arguments[0] == DEBOUNCE && arguments[1] == 0);
    if (may_be_the_same)
        return upstream->is_fragile && !fuzz_is_hot(upstream);
    return site->code == FUZZ_MERGE || (site->code == FUZZ_FLAT_MAP && arguments[1] == MERGE_2);
}

static void make_from(const fuzz_site *site, const fuzz_made *upstream) {
    bool is_join =
        site->code == FUZZ_MERGE || site->code == FUZZ_PAIR || site->code == FUZZ_FLAT_MAP;
    int joins = upstream->joins + (is_join ? other_flow(site)->joins + 1 : 0);
    if (joins > MOST_JOINS || !is_applicable(site, upstream))
        return;
    fuzz_made *made = fuzz_record_flow(site, apply(site, upstream->object));
    if (made) {
        made->is_fragile = ends_in_merge(site, upstream);
        made->joins = joins;
    }
}

void fuzz_make_flow(const fuzz_site *site) {
    if (fuzz_forms[site->code].makes)
        make_source(site);
    else if (fuzz_world.flows.count)
        make_from(site, fuzz_pick(&fuzz_world.flows, 0, NULL));
}

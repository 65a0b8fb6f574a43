#include "shared.h"

#define NAME(name) name,
const char *const operator_names[] = {NULL, EVERY_OPERATOR(NAME)};

static k_ref sequential(int which, k_ref up) {
    k_code nothing = k_steps(s_value(k_unit()));
    k_code yes = k_steps(s_value(k_bool(true))), no = k_steps(s_value(k_bool(false)));
    switch (which) {
    case TRANSFORM:
        return k_transform(up, k_steps(s_emit(k_it)));
    case MAP:
        return k_map(up, k_steps(s_value(k_it)));
    case FILTER:
        return k_filter(up, yes);
    case ON_EACH:
        return k_on_each(up, nothing);
    case TAKE:
        return k_take(up, 2);
    case TAKE_WHILE:
        return k_take_while(up, yes);
    case ON_START:
        return k_on_start(up, nothing);
    case ON_COMPLETION:
        return k_on_completion(up, nothing);
    case CATCH:
        return k_catch(up, k_steps(s_rethrow(k_it)));
    case RETRY:
        return k_retry(up, 1, no);
    default:
        return k_retry_when(up, no);
    }
}

static k_ref buffering(int which, k_ref up) {
    const k_step *sends = s_collect(up, k_steps(s_send(k_this, k_it)));
    switch (which) {
    case BUFFER:
        return k_buffer(up, KCTS_BUFFERED, KCTS_SUSPEND);
    case RENDEZVOUS:
        return k_buffer(up, KCTS_RENDEZVOUS, KCTS_SUSPEND);
    case ON_ELEMENT:
        return k_flow_on(up, k_element("extra", k_key()));
    case ON_DISPATCHER:
        return k_flow_on(up, k_queue_dispatcher("other"));
    case CHANNEL_FLOW:
        return k_channel_flow(k_steps(sends));
    case CALLBACK_FLOW:
        return k_callback_flow(k_steps(sends, s_close(k_this, NULL)));
    default:
        return k_conflate(up);
    }
}

static k_ref merging(int which, k_ref up) {
    k_ref one = k_flow_of(k_list(k_unit()));
    k_ref plenty = k_flow(k_steps(s_repeat(2 * MANY, k_steps(s_emit(k_unit())))));
    switch (which) {
    case MERGE:
        return k_merge(k_list(up, k_flow_of(k_empty_list())));
    case CONCAT:
        return k_flat_map_concat(one, k_steps(s_value(up)));
    case FLAT_MAP_MERGE:
        return k_flat_map_merge(one, 2, k_steps(s_value(up)));
    case LATEST:
        return k_transform_latest(one, k_steps(s_collect(up, k_steps(s_emit(k_it)))));
    case ZIP:
        return k_zip(up, plenty, k_steps(s_value(k_it)));
    case ZIP_SECOND:
        return k_zip(plenty, up, k_steps(s_value(k_other)));
    default:
        return k_combine(up, one, k_steps(s_value(k_it)));
    }
}

static k_result gives_a_flow(k_frame *f, k_result in) {
    (void)in;
    return k_return(k_flow_of(k_list(k_argument(f, 0))));
}

static k_ref further(int which, k_ref up) {
    switch (which) {
    case CANCELLABLE:
        return k_cancellable(up);
    case DROP_OLDEST:
        return k_buffer(up, 2, KCTS_DROP_OLDEST);
    case OUTER_CONCAT:
        return K_GET(merged_flows, flat_map_concat(up, k_function(gives_a_flow, .arity = 1)));
    case OUTER_MERGE:
        return K_GET(merged_flows, flat_map_merge(up, 2, k_function(gives_a_flow, .arity = 1)));
    case OUTER_LATEST:
        return k_buffer(k_transform_latest(up, k_steps(s_emit(k_it))), 0, KCTS_SUSPEND);
    case COLLECT_LATEST:
        up = k_channel_flow(k_steps(s_collect_latest(up, k_steps(s_send(k_this, k_it)))));
        return k_buffer(up, 0, KCTS_SUSPEND);
    case COMBINE_SECOND:
        return k_combine(k_flow_of(k_list(k_unit())), up, k_steps(s_value(k_other)));
    default:
        return k_sample(up, PERIOD);
    }
}

k_ref through_operator(int which, k_ref up) {
    if (which >= CANCELLABLE)
        return further(which, up);
    if (which >= TIMEOUT)
        return which == TIMEOUT ? k_flow_timeout(up, MINUTE) : k_debounce(up, PERIOD);
    return (which >= MERGE ? merging : which >= BUFFER ? buffering : sequential)(which, up);
}

void pass_a_period(void) {
    k_run_all();
    k_advance(PERIOD);
    k_run_all();
}

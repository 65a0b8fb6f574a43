/* The capabilities of adapter_flows.h. */
#include "bridge.h"

/* Kotlin refuses a wrong argument at once. */
static kcts_result give_flow(kont_flow *flow) {
    kont_exception *thrown = kont_flow_check(flow);
    return thrown ? done_with(kont_object(flow), give_unit(thrown)) : give(kont_object(flow));
}

static kont_result run_transform(void *data, kont_value value) {
    const kcts_lambda *function = data;
    return to_kont(function->call(function, (kcts_handle[]){handle_of(value)}));
}

static kcts_result give_sharing(kont_sharing sharing) {
    return give(box_of(&sharing, sizeof sharing));
}

static kont_sharing sharing_of(kcts_handle started) {
    return *(kont_sharing *)kont_box_data(started);
}

static kcts_result flows_flow(kcts_handle block) {
    return give_flow(kont_flow_new(kont_retain(block)));
}

static kcts_result flows_flow_of(const kcts_handle *values, size_t count) {
    return give_flow(kont_flow_of((const kont_value *)values, count));
}

static kcts_result flows_collect(kcts_handle flow, kcts_handle action, kcts_handle caller) {
    return settle(caller, kont_flow_collect(object_of(flow), object_of(action), lend(caller)));
}

static kcts_result flows_emit(kcts_handle collector, kcts_handle value, kcts_handle caller) {
    return settle(caller, kont_emit(object_of(collector), value_of(value), lend(caller)));
}

static kcts_result flows_first(kcts_handle flow, kcts_handle predicate, kcts_handle caller) {
    return settle(caller, kont_flow_first(object_of(flow), object_of(predicate), lend(caller)));
}

static kcts_result flows_launch_in(kcts_handle flow, kcts_handle context) {
    kont_job *made;
    kont_exception *thrown = kont_flow_launch_in(object_of(flow), context_of(context), &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result flows_transform(kcts_handle flow, kcts_handle transform) {
    return give_flow(kont_flow_transform(kont_retain(flow), kont_retain(transform)));
}

static kcts_result flows_map(kcts_handle flow, kcts_handle transform) {
    return give_flow(kont_flow_map(kont_retain(flow), kont_retain(transform)));
}

static kcts_result flows_filter(kcts_handle flow, kcts_handle predicate) {
    return give_flow(kont_flow_filter(kont_retain(flow), kont_retain(predicate)));
}

static kcts_result flows_on_each(kcts_handle flow, kcts_handle action) {
    return give_flow(kont_flow_on_each(kont_retain(flow), kont_retain(action)));
}

static kcts_result flows_take(kcts_handle flow, int64_t count) {
    return give_flow(kont_flow_take(kont_retain(flow), (int)count));
}

static kcts_result flows_take_while(kcts_handle flow, kcts_handle predicate) {
    return give_flow(kont_flow_take_while(kont_retain(flow), kont_retain(predicate)));
}

static kcts_result flows_cancellable(kcts_handle flow) {
    return give_flow(kont_flow_cancellable(kont_retain(flow)));
}

static kcts_result flows_on_start(kcts_handle flow, kcts_handle action) {
    return give_flow(kont_flow_on_start(kont_retain(flow), kont_retain(action)));
}

static kcts_result flows_on_completion(kcts_handle flow, kcts_handle action) {
    return give_flow(kont_flow_on_completion(kont_retain(flow), kont_retain(action)));
}

static kcts_result flows_catching(kcts_handle flow, kcts_handle action) {
    return give_flow(kont_flow_catch(kont_retain(flow), kont_retain(action)));
}

static kcts_result flows_retry(kcts_handle flow, int64_t retries, kcts_handle predicate) {
    return give_flow(kont_flow_retry(kont_retain(flow), retries, kont_retain(predicate)));
}

static kcts_result flows_retry_when(kcts_handle flow, kcts_handle predicate) {
    return give_flow(kont_flow_retry_when(kont_retain(flow), kont_retain(predicate)));
}

const kcts_flows flows_table = {
    .size = sizeof flows_table,
    .flow = flows_flow,
    .flow_of = flows_flow_of,
    .collect = flows_collect,
    .emit = flows_emit,
    .first = flows_first,
    .launch_in = flows_launch_in,
    .transform = flows_transform,
    .map = flows_map,
    .filter = flows_filter,
    .on_each = flows_on_each,
    .take = flows_take,
    .take_while = flows_take_while,
    .cancellable = flows_cancellable,
    .on_start = flows_on_start,
    .on_completion = flows_on_completion,
    .catching = flows_catching,
    .retry = flows_retry,
    .retry_when = flows_retry_when,
};

static kcts_result channel_flows_channel_flow(kcts_handle block) {
    return give_flow(kont_channel_flow(kont_retain(block)));
}

static kcts_result channel_flows_callback_flow(kcts_handle block) {
    return give_flow(kont_callback_flow(kont_retain(block)));
}

static kcts_result channel_flows_flow_on(kcts_handle flow, kcts_handle context) {
    return give_flow(kont_flow_on(kont_retain(flow), context_of(context)));
}

static kcts_result channel_flows_buffer(kcts_handle flow, int64_t capacity,
                                        kcts_overflow overflow) {
    return give_flow(kont_flow_buffer(kont_retain(flow), (int)capacity, policy(overflow)));
}

static kcts_result channel_flows_conflate(kcts_handle flow) {
    return give_flow(kont_flow_conflate(kont_retain(flow)));
}

static kcts_result channel_flows_receive_as_flow(kcts_handle channel) {
    return give_flow(kont_channel_receive_as_flow(object_of(channel)));
}

static kcts_result channel_flows_consume_as_flow(kcts_handle channel) {
    return give_flow(kont_channel_consume_as_flow(object_of(channel)));
}

static kcts_result channel_flows_produce_in(kcts_handle flow, kcts_handle context) {
    kont_channel *made;
    kont_exception *thrown = kont_flow_produce_in(object_of(flow), context_of(context), &made);
    return give_unless(thrown, kont_object(made));
}

const kcts_channel_flows channel_flows_table = {
    .size = sizeof channel_flows_table,
    .channel_flow = channel_flows_channel_flow,
    .callback_flow = channel_flows_callback_flow,
    .flow_on = channel_flows_flow_on,
    .buffer = channel_flows_buffer,
    .conflate = channel_flows_conflate,
    .receive_as_flow = channel_flows_receive_as_flow,
    .consume_as_flow = channel_flows_consume_as_flow,
    .produce_in = channel_flows_produce_in,
};

static kcts_result merged_flows_merge(const kcts_handle *flows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        kont_retain(flows[i]);
    }
    return give_flow(kont_flow_merge((kont_flow *const *)flows, count));
}

static kcts_result merged_flows_flat_map_concat(kcts_handle flow, kcts_handle transform) {
    return give_flow(kont_flow_flat_map_concat(kont_retain(flow), kont_retain(transform)));
}

static kcts_result merged_flows_flat_map_merge(kcts_handle flow, int64_t concurrency,
                                               kcts_handle transform) {
    return give_flow(
        kont_flow_flat_map_merge(kont_retain(flow), (int)concurrency, kont_retain(transform)));
}

static kcts_result merged_flows_transform_latest(kcts_handle flow, kcts_handle transform) {
    return give_flow(kont_flow_transform_latest(kont_retain(flow), kont_retain(transform)));
}

static kcts_result merged_flows_collect_latest(kcts_handle flow, kcts_handle action,
                                               kcts_handle caller) {
    return settle(caller,
                  kont_flow_collect_latest(object_of(flow), object_of(action), lend(caller)));
}

static kcts_result merged_flows_zip(kcts_handle first, kcts_handle second, kcts_handle transform) {
    return give_flow(
        kont_flow_zip(kont_retain(first), kont_retain(second), kont_retain(transform)));
}

static kcts_result merged_flows_combine(kcts_handle first, kcts_handle second,
                                        kcts_handle transform) {
    return give_flow(
        kont_flow_combine(kont_retain(first), kont_retain(second), kont_retain(transform)));
}

const kcts_merged_flows merged_flows_table = {
    .size = sizeof merged_flows_table,
    .merge = merged_flows_merge,
    .flat_map_concat = merged_flows_flat_map_concat,
    .flat_map_merge = merged_flows_flat_map_merge,
    .transform_latest = merged_flows_transform_latest,
    .collect_latest = merged_flows_collect_latest,
    .zip = merged_flows_zip,
    .combine = merged_flows_combine,
};

static kcts_result timed_flows_debounce(kcts_handle flow, int64_t milliseconds) {
    return give_flow(kont_flow_debounce(kont_retain(flow), milliseconds));
}

static kcts_result timed_flows_sample(kcts_handle flow, int64_t milliseconds) {
    return give_flow(kont_flow_sample(kont_retain(flow), milliseconds));
}

static kcts_result timed_flows_timeout(kcts_handle flow, int64_t milliseconds) {
    return give_flow(kont_flow_timeout(kont_retain(flow), milliseconds));
}

const kcts_timed_flows timed_flows_table = {
    .size = sizeof timed_flows_table,
    .debounce = timed_flows_debounce,
    .sample = timed_flows_sample,
    .timeout = timed_flows_timeout,
};

static kcts_result shared_flows_shared_new(int64_t replay, int64_t extra_capacity,
                                           kcts_overflow overflow) {
    kont_flow *made;
    kont_exception *thrown =
        kont_shared_flow_new((int)replay, (int)extra_capacity, policy(overflow), &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result shared_flows_emit(kcts_handle flow, kcts_handle value, kcts_handle caller) {
    return settle(caller, kont_shared_flow_emit(object_of(flow), value_of(value), lend(caller)));
}

static kcts_result shared_flows_try_emit(kcts_handle flow, kcts_handle value) {
    bool answer;
    kont_exception *thrown = kont_shared_flow_try_emit(object_of(flow), value_of(value), &answer);
    return give_unless(thrown, kont_int(answer));
}

static kcts_result shared_flows_replay_cache(kcts_handle flow) {
    return give_new(kont_shared_flow_replay_cache(object_of(flow)));
}

static kcts_result shared_flows_reset_replay_cache(kcts_handle flow) {
    return give_unit(kont_shared_flow_reset_replay_cache(object_of(flow)));
}

static kcts_result shared_flows_subscription_count(kcts_handle flow) {
    return give_flow(kont_shared_flow_subscription_count(object_of(flow)));
}

static kcts_result shared_flows_on_subscription(kcts_handle flow, kcts_handle action) {
    return give_flow(kont_flow_on_subscription(kont_retain(flow), kont_retain(action)));
}

const kcts_shared_flows shared_flows_table = {
    .size = sizeof shared_flows_table,
    .shared_new = shared_flows_shared_new,
    .emit = shared_flows_emit,
    .try_emit = shared_flows_try_emit,
    .replay_cache = shared_flows_replay_cache,
    .reset_replay_cache = shared_flows_reset_replay_cache,
    .subscription_count = shared_flows_subscription_count,
    .on_subscription = shared_flows_on_subscription,
};

static kcts_result state_flows_state_new(kcts_handle initial) {
    kont_flow *made;
    kont_exception *thrown = kont_state_flow_new(value_of(initial), &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result state_flows_value(kcts_handle flow) {
    return give(kont_state_flow_value(object_of(flow)));
}

static kcts_result state_flows_set_value(kcts_handle flow, kcts_handle value) {
    return give_unit(kont_state_flow_set(object_of(flow), value_of(value)));
}

static kcts_result state_flows_compare_and_set(kcts_handle flow, kcts_handle expected,
                                               kcts_handle value) {
    bool answer;
    kont_exception *thrown = kont_state_flow_compare_and_set(object_of(flow), value_of(expected),
                                                             value_of(value), &answer);
    return give_unless(thrown, kont_int(answer));
}

static kcts_result state_flows_update(kcts_handle flow, const kcts_lambda *function) {
    return give_unit(kont_state_flow_update(object_of(flow), run_transform, (void *)function));
}

const kcts_state_flows state_flows_table = {
    .size = sizeof state_flows_table,
    .state_new = state_flows_state_new,
    .value = state_flows_value,
    .set_value = state_flows_set_value,
    .compare_and_set = state_flows_compare_and_set,
    .update = state_flows_update,
};

static kcts_result sharing_eagerly(void) {
    return give_sharing((kont_sharing){.start = KONT_EAGERLY});
}

static kcts_result sharing_lazily(void) {
    return give_sharing((kont_sharing){.start = KONT_LAZILY});
}

static kcts_result sharing_while_subscribed(int64_t stop_timeout, int64_t replay_expiration) {
    return give_sharing((kont_sharing){KONT_WHILE_SUBSCRIBED, stop_timeout, replay_expiration});
}

static kcts_result sharing_share_in(kcts_handle flow, kcts_handle context, kcts_handle started,
                                    int64_t replay) {
    kont_flow *made;
    kont_exception *thrown = kont_flow_share_in(object_of(flow), context_of(context),
                                                sharing_of(started), (int)replay, &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result sharing_state_in(kcts_handle flow, kcts_handle context, kcts_handle started,
                                    kcts_handle initial) {
    kont_flow *made;
    kont_exception *thrown = kont_flow_state_in(object_of(flow), context_of(context),
                                                sharing_of(started), value_of(initial), &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result sharing_state_in_first(kcts_handle flow, kcts_handle context,
                                          kcts_handle caller) {
    return settle(caller,
                  kont_flow_state_in_first(object_of(flow), context_of(context), lend(caller)));
}

const kcts_sharing sharing_table = {
    .size = sizeof sharing_table,
    .eagerly = sharing_eagerly,
    .lazily = sharing_lazily,
    .while_subscribed = sharing_while_subscribed,
    .share_in = sharing_share_in,
    .state_in = sharing_state_in,
    .state_in_first = sharing_state_in_first,
};

/* The capabilities of adapter_flows.h. The other half of each entry is in kotlin/Flows.kt. */
#include "jvm.h"
#include "tables.h"

ENTRY(flows_flow, (kcts_handle block), block)
ENTRY(flows_flow_of, (const kcts_handle *values, size_t count), ADDRESS(values), NUMBER(count))
ENTRY(flows_collect, (kcts_handle flow, kcts_handle action, kcts_handle caller), flow, action,
      caller)
ENTRY(flows_emit, (kcts_handle collector, kcts_handle value, kcts_handle caller), collector, value,
      caller)
ENTRY(flows_first, (kcts_handle flow, kcts_handle predicate, kcts_handle caller), flow, predicate,
      caller)
ENTRY(flows_launch_in, (kcts_handle flow, kcts_handle context), flow, context)
ENTRY(flows_transform, (kcts_handle flow, kcts_handle transform), flow, transform)
ENTRY(flows_map, (kcts_handle flow, kcts_handle transform), flow, transform)
ENTRY(flows_filter, (kcts_handle flow, kcts_handle predicate), flow, predicate)
ENTRY(flows_on_each, (kcts_handle flow, kcts_handle action), flow, action)
ENTRY(flows_take, (kcts_handle flow, int64_t count), flow, NUMBER(count))
ENTRY(flows_take_while, (kcts_handle flow, kcts_handle predicate), flow, predicate)
ENTRY(flows_cancellable, (kcts_handle flow), flow)
ENTRY(flows_on_start, (kcts_handle flow, kcts_handle action), flow, action)
ENTRY(flows_on_completion, (kcts_handle flow, kcts_handle action), flow, action)
ENTRY(flows_catching, (kcts_handle flow, kcts_handle action), flow, action)
ENTRY(flows_retry, (kcts_handle flow, int64_t retries, kcts_handle predicate), flow,
      NUMBER(retries), predicate)
ENTRY(flows_retry_when, (kcts_handle flow, kcts_handle predicate), flow, predicate)

const kcts_flows jni_flows = {
    .size = sizeof jni_flows,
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

ENTRY(channel_flows_channel_flow, (kcts_handle block), block)
ENTRY(channel_flows_callback_flow, (kcts_handle block), block)
ENTRY(channel_flows_flow_on, (kcts_handle flow, kcts_handle context), flow, context)
ENTRY(channel_flows_buffer, (kcts_handle flow, int64_t capacity, kcts_overflow overflow), flow,
      NUMBER(capacity), NUMBER(overflow))
ENTRY(channel_flows_conflate, (kcts_handle flow), flow)
ENTRY(channel_flows_receive_as_flow, (kcts_handle channel), channel)
ENTRY(channel_flows_consume_as_flow, (kcts_handle channel), channel)
ENTRY(channel_flows_produce_in, (kcts_handle flow, kcts_handle context), flow, context)

const kcts_channel_flows jni_channel_flows = {
    .size = sizeof jni_channel_flows,
    .channel_flow = channel_flows_channel_flow,
    .callback_flow = channel_flows_callback_flow,
    .flow_on = channel_flows_flow_on,
    .buffer = channel_flows_buffer,
    .conflate = channel_flows_conflate,
    .receive_as_flow = channel_flows_receive_as_flow,
    .consume_as_flow = channel_flows_consume_as_flow,
    .produce_in = channel_flows_produce_in,
};

ENTRY(merged_flows_merge, (const kcts_handle *flows, size_t count), ADDRESS(flows), NUMBER(count))
ENTRY(merged_flows_flat_map_concat, (kcts_handle flow, kcts_handle transform), flow, transform)
ENTRY(merged_flows_flat_map_merge, (kcts_handle flow, int64_t concurrency, kcts_handle transform),
      flow, NUMBER(concurrency), transform)
ENTRY(merged_flows_transform_latest, (kcts_handle flow, kcts_handle transform), flow, transform)
ENTRY(merged_flows_collect_latest, (kcts_handle flow, kcts_handle action, kcts_handle caller), flow,
      action, caller)
ENTRY(merged_flows_zip, (kcts_handle first, kcts_handle second, kcts_handle transform), first,
      second, transform)
ENTRY(merged_flows_combine, (kcts_handle first, kcts_handle second, kcts_handle transform), first,
      second, transform)

const kcts_merged_flows jni_merged_flows = {
    .size = sizeof jni_merged_flows,
    .merge = merged_flows_merge,
    .flat_map_concat = merged_flows_flat_map_concat,
    .flat_map_merge = merged_flows_flat_map_merge,
    .transform_latest = merged_flows_transform_latest,
    .collect_latest = merged_flows_collect_latest,
    .zip = merged_flows_zip,
    .combine = merged_flows_combine,
};

ENTRY(timed_flows_debounce, (kcts_handle flow, int64_t milliseconds), flow, NUMBER(milliseconds))
ENTRY(timed_flows_sample, (kcts_handle flow, int64_t milliseconds), flow, NUMBER(milliseconds))
ENTRY(timed_flows_timeout, (kcts_handle flow, int64_t milliseconds), flow, NUMBER(milliseconds))

const kcts_timed_flows jni_timed_flows = {
    .size = sizeof jni_timed_flows,
    .debounce = timed_flows_debounce,
    .sample = timed_flows_sample,
    .timeout = timed_flows_timeout,
};

ENTRY(shared_flows_shared_new, (int64_t replay, int64_t extra_capacity, kcts_overflow overflow),
      NUMBER(replay), NUMBER(extra_capacity), NUMBER(overflow))
ENTRY(shared_flows_emit, (kcts_handle flow, kcts_handle value, kcts_handle caller), flow, value,
      caller)
ENTRY(shared_flows_try_emit, (kcts_handle flow, kcts_handle value), flow, value)
ENTRY(shared_flows_replay_cache, (kcts_handle flow), flow)
ENTRY(shared_flows_reset_replay_cache, (kcts_handle flow), flow)
ENTRY(shared_flows_subscription_count, (kcts_handle flow), flow)
ENTRY(shared_flows_on_subscription, (kcts_handle flow, kcts_handle action), flow, action)

const kcts_shared_flows jni_shared_flows = {
    .size = sizeof jni_shared_flows,
    .shared_new = shared_flows_shared_new,
    .emit = shared_flows_emit,
    .try_emit = shared_flows_try_emit,
    .replay_cache = shared_flows_replay_cache,
    .reset_replay_cache = shared_flows_reset_replay_cache,
    .subscription_count = shared_flows_subscription_count,
    .on_subscription = shared_flows_on_subscription,
};

ENTRY(state_flows_state_new, (kcts_handle initial), initial)
ENTRY(state_flows_value, (kcts_handle flow), flow)
ENTRY(state_flows_set_value, (kcts_handle flow, kcts_handle value), flow, value)
ENTRY(state_flows_compare_and_set, (kcts_handle flow, kcts_handle expected, kcts_handle value),
      flow, expected, value)
ENTRY(state_flows_update, (kcts_handle flow, const kcts_lambda *function), flow, ADDRESS(function))

const kcts_state_flows jni_state_flows = {
    .size = sizeof jni_state_flows,
    .state_new = state_flows_state_new,
    .value = state_flows_value,
    .set_value = state_flows_set_value,
    .compare_and_set = state_flows_compare_and_set,
    .update = state_flows_update,
};

ENTRY(sharing_eagerly, (void), NONE)
ENTRY(sharing_lazily, (void), NONE)
ENTRY(sharing_while_subscribed, (int64_t stop_timeout, int64_t replay_expiration),
      NUMBER(stop_timeout), NUMBER(replay_expiration))
ENTRY(sharing_share_in,
      (kcts_handle flow, kcts_handle context, kcts_handle started, int64_t replay), flow, context,
      started, NUMBER(replay))
ENTRY(sharing_state_in,
      (kcts_handle flow, kcts_handle context, kcts_handle started, kcts_handle initial), flow,
      context, started, initial)
ENTRY(sharing_state_in_first, (kcts_handle flow, kcts_handle context, kcts_handle caller), flow,
      context, caller)

const kcts_sharing jni_sharing = {
    .size = sizeof jni_sharing,
    .eagerly = sharing_eagerly,
    .lazily = sharing_lazily,
    .while_subscribed = sharing_while_subscribed,
    .share_in = sharing_share_in,
    .state_in = sharing_state_in,
    .state_in_first = sharing_state_in_first,
};

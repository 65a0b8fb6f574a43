/* Flows, as a scenario makes them. What suspends is in steps.h. Each k_try_ may be refused. */
#ifndef CASE_FLOWS_H
#define CASE_FLOWS_H

#include "steps.h"

/* The lambdas of operators. */
#define K__BLOCK(code) k_function_of(K_THIS | K_GIVES_UNIT, code)
#define K__REACTION(code) k_function_of(K_THIS | K_IT | K_GIVES_UNIT, code)
#define K__OF_ONE(code) k_function_of(K_IT, code)
#define K__OF_TWO(code) k_function_of(K_IT | K_OTHER, code)

/* flows */

#define k_flow(block) K_GET(flows, flow(K__BLOCK(block)))
k_ref k_flow_of(k_refs values);
#define k_launch_in(of, context) K_GET(flows, launch_in(of, context))
#define k_transform(of, code) K_GET(flows, transform(of, K__REACTION(code)))
#define k_map(of, code) K_GET(flows, map(of, K__OF_ONE(code)))
#define k_filter(of, code) K_GET(flows, filter(of, K__OF_ONE(code)))
#define k_on_each(of, code) K_GET(flows, on_each(of, k_function_of(K_IT | K_GIVES_UNIT, code)))
#define k_try_take(of, count) K_TRY(flows, take(of, count))
#define k_take(of, count) k_must(k_try_take(of, count))
#define k_take_while(of, code) K_GET(flows, take_while(of, K__OF_ONE(code)))
#define k_cancellable(of) K_GET(flows, cancellable(of))
#define k_on_start(of, code) K_GET(flows, on_start(of, K__BLOCK(code)))
#define k_on_completion(of, code) K_GET(flows, on_completion(of, K__REACTION(code)))
#define k_catch(of, code) K_GET(flows, catching(of, K__REACTION(code)))
#define k_try_retry(of, retries, code) K_TRY(flows, retry(of, retries, K__OF_ONE(code)))
#define k_retry(of, retries, code) k_must(k_try_retry(of, retries, code))
#define k_retry_when(of, code)                                                                     \
    K_GET(flows, retry_when(of, k_function_of(K_THIS | K_IT | K_OTHER, code)))

/* channel-flows */

#define k_channel_flow(block) K_GET(channel_flows, channel_flow(K__BLOCK(block)))
#define k_callback_flow(block) K_GET(channel_flows, callback_flow(K__BLOCK(block)))
#define k_try_flow_on(of, context) K_TRY(channel_flows, flow_on(of, context))
#define k_flow_on(of, context) k_must(k_try_flow_on(of, context))
#define k_try_buffer(of, capacity, overflow) K_TRY(channel_flows, buffer(of, capacity, overflow))
#define k_buffer(of, capacity, overflow) k_must(k_try_buffer(of, capacity, overflow))
#define k_conflate(of) K_GET(channel_flows, conflate(of))
#define k_receive_as_flow(channel) K_GET(channel_flows, receive_as_flow(channel))
#define k_consume_as_flow(channel) K_GET(channel_flows, consume_as_flow(channel))
#define k_try_produce_in(of, context) K_TRY(channel_flows, produce_in(of, context))
#define k_produce_in(of, context) k_must(k_try_produce_in(of, context))

/* merged-flows */

k_ref k_merge(k_refs flows);
#define k_flat_map_concat(of, code) K_GET(merged_flows, flat_map_concat(of, K__OF_ONE(code)))
#define k_try_flat_map_merge(of, concurrency, code)                                                \
    K_TRY(merged_flows, flat_map_merge(of, concurrency, K__OF_ONE(code)))
#define k_flat_map_merge(of, concurrency, code) k_must(k_try_flat_map_merge(of, concurrency, code))
#define k_transform_latest(of, code) K_GET(merged_flows, transform_latest(of, K__REACTION(code)))
#define k_zip(first, second, code) K_GET(merged_flows, zip(first, second, K__OF_TWO(code)))
#define k_combine(first, second, code) K_GET(merged_flows, combine(first, second, K__OF_TWO(code)))

/* timed-flows */

#define k_try_debounce(of, milliseconds) K_TRY(timed_flows, debounce(of, milliseconds))
#define k_debounce(of, milliseconds) k_must(k_try_debounce(of, milliseconds))
#define k_try_sample(of, milliseconds) K_TRY(timed_flows, sample(of, milliseconds))
#define k_sample(of, milliseconds) k_must(k_try_sample(of, milliseconds))
#define k_flow_timeout(of, milliseconds) K_GET(timed_flows, timeout(of, milliseconds))

/* shared-flows, state-flows */

#define k_try_shared_flow(replay, extra, overflow)                                                 \
    K_TRY(shared_flows, shared_new(replay, extra, overflow))
#define k_shared_flow(replay, extra, overflow) k_must(k_try_shared_flow(replay, extra, overflow))
#define k_try_emit(to, value) K_GET(shared_flows, try_emit(to, value))
#define k_replay_cache(of) K_GET(shared_flows, replay_cache(of))
#define k_reset_replay_cache(of) K_TRY(shared_flows, reset_replay_cache(of))
#define k_subscription_count(of) K_GET(shared_flows, subscription_count(of))
#define k_on_subscription(of, code) K_GET(shared_flows, on_subscription(of, K__BLOCK(code)))

#define k_state_flow(initial) K_GET(state_flows, state_new(initial))
#define k_value(of) K_GET(state_flows, value(of))
#define k_set_value(of, to) K_TRY(state_flows, set_value(of, to))
#define k_compare_and_set(of, expected, to) K_TRY(state_flows, compare_and_set(of, expected, to))
#define k_update(of, code) K_TRY(state_flows, update(of, k_lambda_of(K_IT, code)))

/* sharing */

#define k_eagerly() K_GET(sharing, eagerly())
#define k_lazily() K_GET(sharing, lazily())
#define k_while_subscribed(stop, expiration) K_GET(sharing, while_subscribed(stop, expiration))
#define k_try_share_in(of, context, started, replay)                                               \
    K_TRY(sharing, share_in(of, context, started, replay))
#define k_share_in(of, context, started, replay)                                                   \
    k_must(k_try_share_in(of, context, started, replay))
#define k_state_in(of, context, started, initial)                                                  \
    K_GET(sharing, state_in(of, context, started, initial))

#endif

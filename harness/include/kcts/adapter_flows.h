/*
 * Flows, since 1.1. The conventions are in adapter.h and adapter_channels.h.
 *
 * A lambda of an operator is a function value, whose first argument is its receiver if it has one.
 * A `context` stands for a CoroutineScope with just that context.
 */
#ifndef KCTS_ADAPTER_FLOWS_H
#define KCTS_ADAPTER_FLOWS_H

#include "adapter_channels.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Capability `flows`: cold flows, in the collector's own coroutine. */
typedef struct kcts_flows {
    size_t size;
    /* flow { block(collector) } */
    kcts_result (*flow)(kcts_handle block);
    kcts_result (*flow_of)(const kcts_handle *values, size_t count);
    /* flow.collect { action(it) } */
    kcts_result (*collect)(kcts_handle flow, kcts_handle action, kcts_handle caller);
    kcts_result (*emit)(kcts_handle collector, kcts_handle value, kcts_handle caller);
    /* first(), or first { predicate(it) } if that is not NULL. */
    kcts_result (*first)(kcts_handle flow, kcts_handle predicate, kcts_handle caller);
    kcts_result (*launch_in)(kcts_handle flow, kcts_handle context);
    /* flow.transform { transform(collector, it) } */
    kcts_result (*transform)(kcts_handle flow, kcts_handle transform);
    /* flow.map { transform(it) } */
    kcts_result (*map)(kcts_handle flow, kcts_handle transform);
    /* flow.filter { predicate(it) } */
    kcts_result (*filter)(kcts_handle flow, kcts_handle predicate);
    /* flow.onEach { action(it) } */
    kcts_result (*on_each)(kcts_handle flow, kcts_handle action);
    kcts_result (*take)(kcts_handle flow, int64_t count);
    /* flow.takeWhile { predicate(it) } */
    kcts_result (*take_while)(kcts_handle flow, kcts_handle predicate);
    kcts_result (*cancellable)(kcts_handle flow);
    /* flow.onStart { action(collector) } */
    kcts_result (*on_start)(kcts_handle flow, kcts_handle action);
    /* flow.onCompletion { action(collector, cause) } */
    kcts_result (*on_completion)(kcts_handle flow, kcts_handle action);
    /* flow.catch { action(collector, exception) } */
    kcts_result (*catching)(kcts_handle flow, kcts_handle action);
    /* flow.retry(retries) { predicate(exception) } */
    kcts_result (*retry)(kcts_handle flow, int64_t retries, kcts_handle predicate);
    /* predicate(collector, cause, attempt), of arity 3; the attempt is a number. */
    kcts_result (*retry_when)(kcts_handle flow, kcts_handle predicate);
} kcts_flows;

/* Capability `channel-flows`: flows through a channel. A block's receiver is as for `produce`. */
typedef struct kcts_channel_flows {
    size_t size;
    /* channelFlow { block(channel) } */
    kcts_result (*channel_flow)(kcts_handle block);
    /* callbackFlow { block(channel) } */
    kcts_result (*callback_flow)(kcts_handle block);
    kcts_result (*flow_on)(kcts_handle flow, kcts_handle context);
    kcts_result (*buffer)(kcts_handle flow, int64_t capacity, kcts_overflow overflow);
    kcts_result (*conflate)(kcts_handle flow);
    kcts_result (*receive_as_flow)(kcts_handle channel);
    kcts_result (*consume_as_flow)(kcts_handle channel);
    kcts_result (*produce_in)(kcts_handle flow, kcts_handle context);
} kcts_channel_flows;

/* Capability `merged-flows`: flows made of several. */
typedef struct kcts_merged_flows {
    size_t size;
    kcts_result (*merge)(const kcts_handle *flows, size_t count);
    /* flow.flatMapConcat { transform(it) } */
    kcts_result (*flat_map_concat)(kcts_handle flow, kcts_handle transform);
    /* flow.flatMapMerge(concurrency) { transform(it) } */
    kcts_result (*flat_map_merge)(kcts_handle flow, int64_t concurrency, kcts_handle transform);
    /* flow.transformLatest { transform(collector, it) } */
    kcts_result (*transform_latest)(kcts_handle flow, kcts_handle transform);
    /* flow.collectLatest { action(it) } */
    kcts_result (*collect_latest)(kcts_handle flow, kcts_handle action, kcts_handle caller);
    /* first.zip(second) { a, b -> transform(a, b) } */
    kcts_result (*zip)(kcts_handle first, kcts_handle second, kcts_handle transform);
    /* first.combine(second) { a, b -> transform(a, b) } */
    kcts_result (*combine)(kcts_handle first, kcts_handle second, kcts_handle transform);
} kcts_merged_flows;

/* Capability `timed-flows`. They go by the clock of the collector's dispatcher. */
typedef struct kcts_timed_flows {
    size_t size;
    kcts_result (*debounce)(kcts_handle flow, int64_t milliseconds);
    kcts_result (*sample)(kcts_handle flow, int64_t milliseconds);
    kcts_result (*timeout)(kcts_handle flow, int64_t milliseconds);
} kcts_timed_flows;

/* Capability `shared-flows`. The entries after the first take a state flow too. */
typedef struct kcts_shared_flows {
    size_t size;
    /* MutableSharedFlow */
    kcts_result (*shared_new)(int64_t replay, int64_t extra_capacity, kcts_overflow overflow);
    kcts_result (*emit)(kcts_handle flow, kcts_handle value, kcts_handle caller);
    kcts_result (*try_emit)(kcts_handle flow, kcts_handle value);
    /* Gives a List. */
    kcts_result (*replay_cache)(kcts_handle flow);
    kcts_result (*reset_replay_cache)(kcts_handle flow);
    /* A flow of numbers. */
    kcts_result (*subscription_count)(kcts_handle flow);
    /* flow.onSubscription { action(collector) } */
    kcts_result (*on_subscription)(kcts_handle flow, kcts_handle action);
} kcts_shared_flows;

/* Capability `state-flows`. */
typedef struct kcts_state_flows {
    size_t size;
    /* MutableStateFlow */
    kcts_result (*state_new)(kcts_handle initial);
    kcts_result (*value)(kcts_handle flow);
    kcts_result (*set_value)(kcts_handle flow, kcts_handle value);
    kcts_result (*compare_and_set)(kcts_handle flow, kcts_handle expected, kcts_handle value);
    /* flow.update { function(it) } */
    kcts_result (*update)(kcts_handle flow, const kcts_lambda *function);
} kcts_state_flows;

/* Capability `sharing`: making a cold flow hot. */
typedef struct kcts_sharing {
    size_t size;
    /* SharingStarted.Eagerly */
    kcts_result (*eagerly)(void);
    /* SharingStarted.Lazily */
    kcts_result (*lazily)(void);
    /* SharingStarted.WhileSubscribed, in milliseconds */
    kcts_result (*while_subscribed)(int64_t stop_timeout, int64_t replay_expiration);
    kcts_result (*share_in)(kcts_handle flow, kcts_handle context, kcts_handle started,
                            int64_t replay);
    kcts_result (*state_in)(kcts_handle flow, kcts_handle context, kcts_handle started,
                            kcts_handle initial);
    /* The suspend function stateIn(scope). */
    kcts_result (*state_in_first)(kcts_handle flow, kcts_handle context, kcts_handle caller);
} kcts_sharing;

#ifdef __cplusplus
}
#endif

#endif

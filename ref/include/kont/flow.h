/* Flows. Since 1.1.
 *
 * A FlowCollector is a function of arity 1, and to emit is to call it. A predicate gives
 * kont_int(0) or kont_int(1). Below, f(a, b) says what a function is called with.
 *
 * Whatever makes a flow *takes* the flows and the functions that it is given, so that calls nest:
 *
 *     kont_flow *flow = kont_flow_take(kont_flow_map(source, kont_routine_new(&twice, data)), 3);
 *
 * Errors pass down such a chain: given NULL, for no memory, or an argument that Kotlin would
 * refuse, the outcome is a flow that throws when it is collected, or NULL, which counts as one. */
#ifndef KONT_FLOW_H
#define KONT_FLOW_H

#include <kont/channel.h>

typedef struct kont_flow kont_flow;

/* What was wrong with the making of a flow, or NULL. */
KONT_API kont_exception *kont_flow_check(kont_flow *flow);

/* FlowCollector.emit, a suspend function. */
KONT_API kont_result kont_emit(kont_function *collector, kont_value value,
                               kont_continuation *caller) KONT__NONNULL(1, 3);

/* Terminal operators. They borrow their arguments, and all but the last two suspend. */

/* collect. `collector` may be NULL, to ignore the values. */
KONT_API kont_result kont_flow_collect(kont_flow *flow, kont_function *collector,
                                       kont_continuation *caller) KONT__NONNULL(3);
/* first: NoSuchElementException if there is none. `predicate` may be NULL. */
KONT_API kont_result kont_flow_first(kont_flow *flow, kont_function *predicate,
                                     kont_continuation *caller) KONT__NONNULL(3);
/* collectLatest: a new value cancels action(value) for the one before. */
KONT_API kont_result kont_flow_collect_latest(kont_flow *flow, kont_function *action,
                                              kont_continuation *caller) KONT__NONNULL(2, 3);
/* launchIn and produceIn: each stores a new reference, or NULL if it throws. */
KONT_API kont_exception *kont_flow_launch_in(kont_flow *flow, kont_context *context, kont_job **job)
    KONT__NONNULL(2, 3);
KONT_API kont_exception *kont_flow_produce_in(kont_flow *flow, kont_context *context,
                                              kont_channel **channel) KONT__NONNULL(2, 3);

/* In the collector's own coroutine. */

/* flow { }: block(collector). That collector checks the context, the job and earlier failures. */
KONT_API kont_flow *kont_flow_new(kont_function *block);
/* flowOf, which retains the values. */
KONT_API kont_flow *kont_flow_of(const kont_value *values, size_t count);

/* transform(collector, value). The next four call theirs with the value alone. */
KONT_API kont_flow *kont_flow_transform(kont_flow *flow, kont_function *transform);
KONT_API kont_flow *kont_flow_map(kont_flow *flow, kont_function *transform);
KONT_API kont_flow *kont_flow_filter(kont_flow *flow, kont_function *predicate);
KONT_API kont_flow *kont_flow_on_each(kont_flow *flow, kont_function *action);
KONT_API kont_flow *kont_flow_take_while(kont_flow *flow, kont_function *predicate);
KONT_API kont_flow *kont_flow_take(kont_flow *flow, int count);
KONT_API kont_flow *kont_flow_cancellable(kont_flow *flow);

/* action(collector), action(collector, cause or null) and action(collector, cause). */
KONT_API kont_flow *kont_flow_on_start(kont_flow *flow, kont_function *action);
KONT_API kont_flow *kont_flow_on_completion(kont_flow *flow, kont_function *action);
KONT_API kont_flow *kont_flow_catch(kont_flow *flow, kont_function *action);

/* predicate(cause), and predicate(collector, cause, attempt), which counts from kont_int(0). */
KONT_API kont_flow *kont_flow_retry(kont_flow *flow, int64_t retries, kont_function *predicate);
KONT_API kont_flow *kont_flow_retry_when(kont_flow *flow, kont_function *predicate);

/* transform(value) gives a flow. */
KONT_API kont_flow *kont_flow_flat_map_concat(kont_flow *flow, kont_function *transform);

/* Across coroutines. Neighbours among these share one channel. */

/* block(channel), as for kont_produce. The second must end in kont_channel_await_close. */
KONT_API kont_flow *kont_channel_flow(kont_function *block);
KONT_API kont_flow *kont_callback_flow(kont_function *block);

/* These three retain the channel or the context. */
KONT_API kont_flow *kont_channel_receive_as_flow(kont_channel *channel) KONT__NONNULL(1);
KONT_API kont_flow *kont_channel_consume_as_flow(kont_channel *channel) KONT__NONNULL(1);
KONT_API kont_flow *kont_flow_on(kont_flow *flow, kont_context *context) KONT__NONNULL(2);

KONT_API kont_flow *kont_flow_buffer(kont_flow *flow, int capacity, kont_overflow overflow);
KONT_API kont_flow *kont_flow_conflate(kont_flow *flow);

KONT_API kont_flow *kont_flow_merge(kont_flow *const *flows, size_t count);
/* transform(value) gives a flow; and transform(collector, value). */
KONT_API kont_flow *kont_flow_flat_map_merge(kont_flow *flow, int concurrency,
                                             kont_function *transform);
KONT_API kont_flow *kont_flow_transform_latest(kont_flow *flow, kont_function *transform);

/* Of two flows: transform(a, b). */
KONT_API kont_flow *kont_flow_zip(kont_flow *first, kont_flow *second, kont_function *transform);
KONT_API kont_flow *kont_flow_combine(kont_flow *first, kont_flow *second,
                                      kont_function *transform);

/* On the collector's clock. */
KONT_API kont_flow *kont_flow_debounce(kont_flow *flow, int64_t millis);
KONT_API kont_flow *kont_flow_sample(kont_flow *flow, int64_t millis);
KONT_API kont_flow *kont_flow_timeout(kont_flow *flow, int64_t millis);

#endif

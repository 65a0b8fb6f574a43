/* Hot flows: MutableSharedFlow and MutableStateFlow. Each is a kont_flow whose collection never
 * ends normally, and a state flow is a shared flow too. There are no read-only views. Since 1.1.
 *
 * Whatever stores a flow here stores a new reference, or NULL if it throws. */
#ifndef KONT_SHARED_FLOW_H
#define KONT_SHARED_FLOW_H

#include <kont/flow.h>

KONT_API kont_exception *kont_shared_flow_new(int replay, int extra_capacity,
                                              kont_overflow overflow, kont_flow **flow)
    KONT__NONNULL(4);

/* emit, a suspend function, and tryEmit. */
KONT_API kont_result kont_shared_flow_emit(kont_flow *flow, kont_value value,
                                           kont_continuation *caller) KONT__NONNULL(1, 3);
KONT_API kont_exception *kont_shared_flow_try_emit(kont_flow *flow, kont_value value, bool *emitted)
    KONT__NONNULL(1, 3);

/* replayCache: a new iterator over it as it is now, or NULL without memory. */
KONT_API kont_iterator *kont_shared_flow_replay_cache(kont_flow *flow) KONT__NONNULL(1);
KONT_API kont_exception *kont_shared_flow_reset_replay_cache(kont_flow *flow) KONT__NONNULL(1);

/* subscriptionCount: a flow of kont_int that has a value, and skips none. NULL without memory. */
KONT_API kont_flow *kont_shared_flow_subscription_count(kont_flow *flow) KONT__NONNULL(1);

/* onSubscription: action(collector). It takes both, as in kont/flow.h, and gives a flow to collect
 * or to pass here again. */
KONT_API kont_flow *kont_flow_on_subscription(kont_flow *flow, kont_function *action);

/* Values are compared with kont_equals. */
KONT_API kont_exception *kont_state_flow_new(kont_value initial, kont_flow **flow) KONT__NONNULL(2);

/* Gives a new reference. */
KONT_API kont_value kont_state_flow_value(kont_flow *flow) KONT__NONNULL(1);
KONT_API kont_exception *kont_state_flow_set(kont_flow *flow, kont_value value) KONT__NONNULL(1);
KONT_API kont_exception *kont_state_flow_compare_and_set(kont_flow *flow, kont_value expected,
                                                         kont_value value, bool *was_set)
    KONT__NONNULL(1, 4);

/* update: `function` gives the next value for the borrowed one. It may be called again. */
KONT_API kont_exception *
kont_state_flow_update(kont_flow *flow, kont_result (*function)(void *data, kont_value value),
                       void *data) KONT__NONNULL(1, 2);

/* SharingStarted. The times are for KONT_WHILE_SUBSCRIBED alone, where INT64_MAX is never. */
typedef struct kont_sharing {
    enum kont_sharing_start {
        KONT_EAGERLY = 0,
        KONT_LAZILY = 1,
        KONT_WHILE_SUBSCRIBED = 2
    } start;
    int64_t stop_timeout_millis;
    int64_t replay_expiration_millis;
} kont_sharing;

/* shareIn and stateIn: each borrows `flow`, and launches the coroutine that collects it.
 *
 * If `context` has no job, that coroutine ends with the last reference to the hot flow. But an
 * upstream that has been started for good, eagerly or lazily, runs until it ends or kont_shutdown.
 */
KONT_API kont_exception *kont_flow_share_in(kont_flow *flow, kont_context *context,
                                            kont_sharing sharing, int replay, kont_flow **shared)
    KONT__NONNULL(2, 5);
KONT_API kont_exception *kont_flow_state_in(kont_flow *flow, kont_context *context,
                                            kont_sharing sharing, kont_value initial,
                                            kont_flow **state) KONT__NONNULL(2, 5);

/* The suspend function stateIn: starts at once, and gives the state flow when it has a value. */
KONT_API kont_result kont_flow_state_in_first(kont_flow *flow, kont_context *context,
                                              kont_continuation *caller) KONT__NONNULL(2, 3);

#endif

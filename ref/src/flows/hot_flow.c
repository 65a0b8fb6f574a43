/* MutableSharedFlow, for those who emit into it. */
#include "hot_flow.h"

/* [SHARED-12] */
kont_exception *kont_shared_flow_new(int replay, int extra_capacity, kont_overflow overflow,
                                     kont_flow **flow) {
    KONT__CHECK((unsigned)overflow <= KONT_DROP_LATEST, "`overflow` is not a kont_overflow");
    KONT__CHECK_GIVEN(flow);
    int64_t capacity = (int64_t)replay + extra_capacity;
    *flow = NULL;
    if (replay < 0 || extra_capacity < 0 || (capacity == 0 && overflow != KONT_SUSPEND)) {
        return kont__illegal_argument("No shared flow has this buffer with this policy");
    }
    *flow = kont__hot_flow_new(kont__shared_new(replay, capacity, overflow));
    return KONT__OOM(!*flow) ? kont_out_of_memory() : NULL;
}

kont_result kont_shared_flow_emit(kont_flow *flow, kont_value value, kont_continuation *caller) {
    KONT__CHECK_SHARED(flow);
    KONT__CHECK_GIVEN(caller);
    kont__shared *shared = kont__shared_in(flow);
    return shared->is_state ? kont_unit_or(kont_state_flow_set(flow, value))
                            : kont__shared_emit(shared, value, caller);
}

kont_exception *kont_shared_flow_try_emit(kont_flow *flow, kont_value value, bool *emitted) {
    KONT__CHECK_SHARED(flow);
    KONT__CHECK_GIVEN(emitted);
    kont__shared *shared = kont__shared_in(flow);
    kont_result result = shared->is_state ? kont_unit_or(kont_state_flow_set(flow, value))
                                          : kont__shared_try_emit(shared, value);
    *emitted = !kont_is_suspended(result) &&
               !KONT__OOM(kont_result_exception(result) == kont_out_of_memory());
    return kont_result_exception(result);
}

kont_iterator *kont_shared_flow_replay_cache(kont_flow *flow) {
    KONT__CHECK_SHARED(flow);
    return kont__shared_replay_cache(kont__shared_in(flow));
}

/* [STATE-6] */
kont_exception *kont_shared_flow_reset_replay_cache(kont_flow *flow) {
    KONT__CHECK_SHARED(flow);
    kont__shared *shared = kont__shared_in(flow);
    return shared->is_state ? kont_exception_new(KONT_UNSUPPORTED_OPERATION_EXCEPTION,
                                                 "A state flow always has a value", NULL)
                            : kont__shared_reset(shared);
}

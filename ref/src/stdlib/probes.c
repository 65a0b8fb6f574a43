/* The debug probes, and the intrinsic that fires one of them. */
#include "continuation.h"

_Atomic(const kont_probes *) kont__installed_probes;

void kont_set_probes(const kont_probes *probes) {
    kont__installed_probes = probes;
}

/* [PROBE-3] */
kont_result kont__run_probed(kont_continuation *frame, kont_result result) {
    kont__frame *self = (kont__frame *)frame;
    kont__probe_resumed(frame);
    return self->type->invoke_suspend(frame, self->locals, result);
}

__attribute__((noinline)) static kont_result
suspend_with_probes(kont_continuation *caller, kont_result (*block)(void *, kont_continuation *),
                    void *data, const kont_probes *probes) {
    kont_retain(caller); /* The block gives away the caller's reference when it suspends. */
    kont_result outcome = block(data, caller);
    if (kont_is_suspended(outcome)) {
        probes->suspended(caller); /* [PROBE-4] */
    }
    kont_release(caller);
    return outcome;
}

/* The block's outcome is the call's, and the marker too. [FRAME-1, FRAME-2] */
kont_result kont_suspend_unintercepted_or_return(kont_continuation *caller,
                                                 kont_result (*block)(void *, kont_continuation *),
                                                 void *data) {
    KONT__CHECK_GIVEN(caller);
    KONT__CHECK_GIVEN(block);
    const kont_probes *probes = kont__probes();
    return probes ? suspend_with_probes(caller, block, data, probes) : block(data, caller);
}

/* DispatchedContinuation: a dispatcher's wrapper of a frame. */
#ifndef KONT__DISPATCHED_H
#define KONT__DISPATCHED_H

#include "cancellable.h"
#include "dispatcher.h"

/* The `cargo` of a dispatched continuation: what its `result` is. */
enum {
    KONT__NO_CARGO,           /* the frame has not been resumed */
    KONT__ATOMIC_RESULT,      /* a result, to be delivered whatever happens */
    KONT__CANCELLABLE_RESULT, /* a result that gives way to the job's cancellation, if it is a value
                               */
    KONT__OUTCOME             /* the cancellable continuation that has the result */
};

/* A frame waits for one resume at a
 * time, so the wrapper is also the task that carries it, and a dispatch allocates nothing. */
typedef struct kont__dispatched {
    kont_task task;
    kont_result result; /* what the task carries */
} kont__dispatched;

/* Resumes an intercepted continuation. If a dispatcher is in between, a value gives way to the
 * cancellation of the continuation's job. */
kont_exception *kont__resume_unless_cancelled(kont_continuation *intercepted, kont_result result);

/* The same for a coroutine's first resume. If this throws, the frame is gone and has not run. */
kont_exception *kont__dispatch_start(kont_continuation *intercepted);

/* Dispatches the outcome of `source` to the frame of `self`. Takes both. */
kont_exception *kont__dispatch_outcome(kont__dispatched *self, kont__cancellable *source);

/* The parts of a resume, for yield. The last two mark what the dispatcher throws as its own. */
void kont__dispatched_load(kont__dispatched *self, uint8_t cargo, kont_result result);
kont_exception *kont__is_dispatch_needed(kont__dispatched *self, bool *needed);
kont_exception *kont__dispatch(kont__dispatched *self);

#endif

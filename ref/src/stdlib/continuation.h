/* Continuation, frames, and the probes that watch them. */
#ifndef KONT__CONTINUATION_H
#define KONT__CONTINUATION_H

#include "../objects/object.h"

/* The `interception` of a frame: what intercepted() gives. */
enum {
    KONT__NOT_INTERCEPTED, /* nobody has asked yet */
    KONT__INTERCEPTED_AS_ITSELF,
    KONT__INTERCEPTED_AS_WRAPPER,
    KONT__FINISHED
};

typedef struct kont__frame {
    kont__object object; /* its context is borrowed from the completion */
    const kont_frame_class *type;
    kont_continuation *completion;
    kont_continuation *wrapper; /* or NULL; freed with the frame */
    uint64_t locals[];
} kont__frame;

_Static_assert(sizeof(kont__frame) % 16 == 8, "kont__new_with aligns the locals");

/* A frame owns its completion, and borrows the context from it. [CONTEXT-10, LIFETIME-1] */
static inline void kont__frame_init(kont__frame *self, const kont_frame_class *type,
                                    kont_continuation *completion) {
    self->object.context = completion->object.context;
    self->type = type;
    self->completion = completion;
    self->wrapper = NULL;
}

typedef struct kont__custom_continuation {
    kont__object object;
    kont_resume_fn *resume;
    kont_value data;
} kont__custom_continuation;

/* The `caller` to resume next with `result`. With none, `result` may hold what was thrown. */
typedef struct kont__return {
    kont_continuation *caller;
    kont_result result;
} kont__return;

/* kont_resume_with, for the completion of a job's coroutine. */
extern kont__return (*kont__coroutine_return_method)(kont_continuation *completion,
                                                     kont_result result);

/* kont_resume_with, for each type but a frame. */
extern kont_exception *(*kont__resume_methods[KONT__TYPES])(kont_continuation *continuation,
                                                            kont_result result);

static inline kont_exception *kont__resume_other(kont_continuation *continuation,
                                                 kont_result result) {
    KONT__CHECK_OBJECT_IN("kont_resume_with", continuation,
                          kont__resume_methods[kont__type_of(continuation)],
                          "`continuation`, or the completion of its frame, is not a continuation");
    return kont__resume_methods[kont__type_of(continuation)](continuation, result);
}

/* The end of a call that has not suspended: takes `frame`, and gives its caller's reference back.
 */
void kont__frame_leave(kont__frame *frame);

/* Tells the interceptor that a frame which it wrapped has finished. */
__attribute__((noinline)) kont_exception *kont__release_intercepted(kont__frame *frame);

/* A SafeContinuation whose coroutine is already suspended. Takes `delegate` unless it fails. */
kont_continuation *kont__safe_continuation_new(kont_continuation *delegate);

extern _Atomic(const kont_probes *) kont__installed_probes;

/* The probes, or NULL. */
static inline const kont_probes *kont__probes(void) {
    const kont_probes *probes = atomic_load_explicit(&kont__installed_probes, memory_order_acquire);
    return __builtin_expect(probes != NULL, false) ? probes : NULL;
}

/* probeCoroutineCreated: takes `completion`, and gives the one to use. */
static inline kont_continuation *kont__probe_created(kont_continuation *completion) {
    const kont_probes *probes = kont__probes();
    return probes ? probes->created(completion) : completion;
}

static inline void kont__probe_resumed(kont_continuation *frame) {
    const kont_probes *probes = kont__probes();
    if (probes) {
        probes->resumed(frame);
    }
}

/* kont__run_frame, for a frame of which the probes must hear first. */
__attribute__((cold, noinline)) kont_result kont__run_probed(kont_continuation *frame,
                                                             kont_result result);

/* The two halves of a resume. The first runs a frame from its label. */
static inline kont_result kont__run_frame(kont_continuation *frame, kont_result result) {
    kont__frame *self = (kont__frame *)frame;
    return kont__probes() ? kont__run_probed(frame, result)
                          : self->type->invoke_suspend(frame, self->locals, result);
}

/* Unless that suspended, the second takes the frame, or a coroutine's completion, and passes its
 * `result` up the chain of callers. Inlined, it would slow every resume. */
__attribute__((noinline)) kont_exception *kont__unwind(kont_continuation *continuation,
                                                       kont_result result);

#endif

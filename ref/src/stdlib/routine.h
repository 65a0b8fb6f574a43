/* Routines, which the library's own suspend functions are too.
 *
 * Most calls never suspend, and then most of their cost would be to make a frame and to free it. So
 * a routine's function value keeps the frame of such a call, with its reference to the data, for
 * the next. Only one thread uses that spare frame, which therefore needs no lock. */
#ifndef KONT__ROUTINE_H
#define KONT__ROUTINE_H

#include "../objects/exception.h"
#include "../platform/thread.h"
#include "continuation.h"
#include "function.h"

#include <kont/routine.h>

/* The `next_label` of a body that is running, or has made its last call. */
enum {
    KONT__RETURNED = INT32_MAX
};

typedef struct kont__routine_function {
    kont_function function; /* its data is its own address */
    const kont_routine *routine;
    kont_value data;
    _Atomic(const char *) home;   /* the kont__thread_mark of the first thread that left a frame */
    _Atomic(kont__frame *) spare; /* or NULL; it has no caller, and owns nothing but the data */
} kont__routine_function;

/* The class of a frame whose locals are a kont_call. */
extern const kont_frame_class kont__routine_class;

/* kont_routine_new, with another `invoke`, which is made of the functions below. */
kont_function *kont__routine_new(const kont_function_class *type, const kont_routine *routine,
                                 kont_value data);

/* The spare frame, as a new one that `caller` has called, but without arguments. Or NULL. */
static inline kont__frame *kont__take_spare_frame(kont__routine_function *self,
                                                  kont_continuation *caller) {
    bool is_home = atomic_load_explicit(&self->home, memory_order_relaxed) == &kont__thread_mark;
    kont__frame *frame = is_home ? atomic_load_explicit(&self->spare, memory_order_acquire) : NULL;
    if (__builtin_expect(frame != NULL, true)) {
        atomic_store_explicit(&self->spare, NULL, memory_order_relaxed);
        frame->object.interception = KONT__NOT_INTERCEPTED;
        frame->object.context = caller->object.context;
        frame->completion = caller;
    }
    return frame;
}

/* The whole of a call that has no spare frame. */
kont_result kont__invoke_routine_anew(kont__routine_function *self, const kont_value *args,
                                      kont_continuation *caller);

/* Gives a frame its arguments, and gives its call, for the body to be entered for the first time.
 */
static inline kont_call *kont__begin_call(kont__frame *frame, const kont_value *args,
                                          size_t arity) {
    kont_call *call = (kont_call *)frame->locals;
    for (size_t i = 0; i < arity; i++) {
        call->args[i] = kont_value_retain(args[i]);
    }
    call->label = 0;
    call->next_label = KONT__RETURNED;
    return call;
}

/* Whether the body is to be entered again with this outcome, which is not the suspended marker. */
static inline bool kont__goes_on(const kont_call *call, kont_result outcome) {
    return call->next_label != KONT__RETURNED &&
           (call->next_label < 0 || !kont_is_failure(outcome));
}

/* Ends a call that has not suspended, and keeps its frame if that can serve again. */
void kont__end_routine(kont__routine_function *self, kont__frame *frame);

/* The same with a short cut, for a spare frame in which only the first `arity` arguments have
 * changed. A call inside this one may have left another. */
static inline void kont__put_spare_frame(kont__routine_function *self, kont__frame *frame,
                                         size_t arity) {
    if (__builtin_expect(frame->wrapper || !kont__is_sole_owner(&frame->object) ||
                             atomic_load_explicit(&self->spare, memory_order_relaxed),
                         false)) {
        kont__end_routine(self, frame);
        return;
    }
    kont_value args[KONT_ROUTINE_SLOTS];
    memcpy(args, ((kont_call *)frame->locals)->args, arity * sizeof *args);
    frame->object.interception = KONT__FINISHED;
    atomic_store_explicit(&self->spare, frame, memory_order_release);
    for (size_t i = 0; i < arity; i++) {
        kont_value_release(args[i]);
    }
}

/* A suspend function that takes a block, such as kont_coroutine_scope. */
typedef kont_result kont__scoping_fn(kont_function *block, kont_continuation *caller);

/* Calls one with a routine as its block. */
kont_result kont__with_routine(kont__scoping_fn *scoping, const kont_routine *block,
                               kont_value data, kont_continuation *caller);

/* A `finally` block that has `thrown`, which may be NULL, replaces the borrowed `result`. */
static inline kont_result kont__finally(kont_result result, kont_exception *thrown) {
    return thrown ? kont_failure(thrown) : kont_result_retain(result);
}

#endif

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

typedef kont_result kont__body_fn(kont_call *call, kont_result result);

/* The class of a frame whose locals are a kont_call. */
extern const kont_frame_class kont__routine_class;

/* kont_routine_new, with a class whose `invoke` is a kont__routine_invoke. */
kont_function *kont__routine_new(const kont_function_class *type, const kont_routine *routine,
                                 kont_value data);

/* A call that has no spare frame, and the end of one that has not suspended, in full. */
kont_result kont__routine_invoke_anew(kont__routine_function *self, const kont_value *args,
                                      kont_continuation *caller);
void kont__routine_finish(kont__routine_function *self, kont__frame *frame);

/* Frees a frame that owns nothing but its data. */
void kont__free_spare(kont__frame *frame);

/* On the function's home thread. A call inside this one may have left a frame already. */
static inline void kont__keep_spare(kont__routine_function *self, kont__frame *frame) {
    frame->object.interception = KONT__FINISHED;
    if (atomic_load_explicit(&self->spare, memory_order_acquire)) {
        kont__free_spare(frame);
    } else {
        atomic_store_explicit(&self->spare, frame, memory_order_release);
    }
}

/* Enters a body again for the outcome of each of its calls. */
static inline kont_result kont__run_body(kont__body_fn *body, kont_call *call, kont_result result) {
    while (!kont_is_suspended(result) && call->next_label != KONT__RETURNED &&
           (!kont_is_failure(result) || call->next_label < 0)) {
        call->label = call->next_label;
        call->next_label = KONT__RETURNED;
        kont_result outcome = body(call, result);
        kont_result_release(result);
        result = outcome;
    }
    return result;
}

/* Whether a call has left its frame as it found it, and nobody else has that. */
static inline bool kont__is_untouched(const kont__routine_function *self, kont__frame *frame,
                                      size_t arity) {
    const kont_call *call = (kont_call *)frame->locals;
    uintptr_t changes = (call->data.bits ^ self->data.bits) | (uintptr_t)frame->wrapper |
                        self->routine->locals | (uintptr_t)self->routine->destroy;
#pragma GCC unroll 3
    for (size_t i = 0; i < KONT_ROUTINE_SLOTS; i++) {
        changes |= call->held[i].bits | (i < arity ? 0 : call->args[i].bits);
    }
    return !changes && kont__is_sole_owner(&frame->object);
}

/* The `invoke` of a routine's function value. With constants for the `body` and the `arity` of that
 * routine, the compiler makes one function of both. */
__attribute__((always_inline)) static inline kont_result
kont__routine_invoke(kont__body_fn *body, size_t arity, kont__routine_function *self,
                     const kont_value *args, kont_continuation *caller) {
    bool is_home = atomic_load_explicit(&self->home, memory_order_relaxed) == &kont__thread_mark;
    kont__frame *frame = is_home ? atomic_load_explicit(&self->spare, memory_order_acquire) : NULL;
    if (!frame) {
        return kont__routine_invoke_anew(self, args, caller);
    }
    atomic_store_explicit(&self->spare, NULL, memory_order_relaxed);
    frame->object.interception = KONT__NOT_INTERCEPTED;
    frame->object.context = caller->object.context;
    frame->completion = caller;
    kont_call *call = (kont_call *)frame->locals;
    for (size_t i = 0; i < arity; i++) {
        call->args[i] = kont_value_retain(args[i]);
    }
    call->next_label = 0;
    kont_result result = kont__run_body(body, call, kont_success(kont_unit()));
    if (kont_is_suspended(result)) {
        return result;
    }
    if (!kont__is_untouched(self, frame, arity)) {
        kont__routine_finish(self, frame);
        return result;
    }
    for (size_t i = 0; i < arity; i++) {
        kont_value_release(call->args[i]);
    }
    kont__keep_spare(self, frame);
    return result;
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

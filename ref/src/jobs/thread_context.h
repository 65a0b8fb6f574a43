/* ThreadContextElement. A thread has a stack of the contexts whose elements it has been updated
 * for. Until somebody makes such an element, each function here is one test of a flag. */
#ifndef KONT__THREAD_CONTEXT_H
#define KONT__THREAD_CONTEXT_H

#include "../stdlib/context.h"

extern atomic_bool kont__has_thread_elements;

bool kont__push_thread_context(kont_context *context);
void kont__pop_thread_context(void);
void kont__replace_thread_context(kont_context *from, kont_context *to);

static inline bool kont__uses_thread_contexts(void) {
    return __builtin_expect(atomic_load_explicit(&kont__has_thread_elements, memory_order_relaxed),
                            false);
}

/* A coroutine in `context` is about to run. Gives what to pass to the next function. */
static inline bool kont__thread_context_enter(kont_context *context) {
    return kont__uses_thread_contexts() && kont__push_thread_context(context);
}

static inline void kont__thread_context_leave(bool entered) {
    if (entered) {
        kont__pop_thread_context();
    }
}

/* A call that ran in `from` returns, with no dispatch, to a caller in `to`. */
static inline void kont__thread_context_return(kont_context *from, kont_context *to) {
    if (kont__uses_thread_contexts()) {
        kont__replace_thread_context(from, to);
    }
}

/* kont_resume_with, for a frame that a dispatcher resumes. [ELEMENT-2] */
static inline kont_exception *kont__resume_in_context(kont_continuation *frame,
                                                      kont_result result) {
    bool entered = kont__thread_context_enter(frame->object.context);
    kont_exception *thrown = kont_resume_with(frame, result);
    kont__thread_context_leave(entered);
    return thrown;
}

#endif

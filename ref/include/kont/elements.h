/* The other context elements of kotlinx.coroutines. Since 1.1. */
#ifndef KONT_ELEMENTS_H
#define KONT_ELEMENTS_H

#include <kont/context.h>

/* CoroutineName.Key. */
static inline kont_value kont_coroutine_name_key(void) {
    return kont__value(KONT__NAME_KEY);
}

/* CoroutineName(name), which copies `name`. */
KONT_API kont_context *kont_coroutine_name_new(const char *name) KONT__NONNULL(1);

/* context[CoroutineName]?.name, borrowed from the context, or NULL. */
KONT_API const char *kont_coroutine_name(kont_context *context) KONT__NONNULL(1);

/* The methods of a ThreadContextElement; kont_element_data(self) is yours. Neither can throw. */
typedef struct kont_thread_element_class {
    /* updateThreadContext: a coroutine in `context` is about to run on this thread. Gives the state
     * to restore, which the runtime then owns. */
    kont_value (*update)(kont_context *self, kont_context *context);
    /* restoreThreadContext: it has stopped running here. Borrows `state`. */
    void (*restore)(kont_context *self, kont_context *context, kont_value state);
} kont_thread_element_class;

/* Makes an element that retains `key` and `data`. `type` must outlive it. The methods are called
 * where a dispatcher resumes a coroutine, and where a builder starts one in place. */
KONT_API kont_context *kont_thread_element_new(const kont_thread_element_class *type,
                                               kont_value key, kont_value data) KONT__NONNULL(1);

#endif

/* CoroutineContext, and its elements. */
#ifndef KONT__CONTEXT_H
#define KONT__CONTEXT_H

#include "../objects/object.h"

/* What every element but a job begins with. */
typedef struct kont__element {
    kont__object object;
    kont_value key;
    kont_value data;
} kont__element;

typedef struct kont__combined_context {
    kont__object object; /* its context is the elements before `last`: never empty */
    kont_context *last;
} kont__combined_context;

typedef struct kont__interceptor {
    kont__element element;
    const kont_interceptor_class *type;
} kont__interceptor;

typedef struct kont__subkey {
    kont__object object;
    kont_value topmost; /* the key that its elements have */
    kont_accepts_fn *accepts;
    kont_value data;
} kont__subkey;

static inline kont__subkey *kont__as_subkey(kont_value key) {
    void *object = kont_as_object(key);
    return kont__is_among(object, KONT__SUBKEY, KONT__SUBKEY) ? object : NULL;
}

extern kont_context kont__empty_context;

/* An element under one of these is taken for more than an element. */
bool kont__is_runtime_key(kont_value key);

/* Makes an element of `size` bytes that retains `key` and `data`. */
void *kont__element_new(kont__type type, size_t size, kont_value key, kont_value data);

/* kont_context_plus, for what are known to be contexts. */
kont_context *kont__context_plus(kont_context *left, kont_context *right);

/* context[ContinuationInterceptor], without a search. */
kont_context *kont__context_interceptor(kont_context *context);

/* The last element, which is the interceptor if there is one. The empty context gives itself. */
static inline kont_context *kont__last_element(kont_context *context) {
    bool combined = kont__type_of(context) == KONT__COMBINED_CONTEXT;
    return combined ? ((kont__combined_context *)context)->last : context;
}

/* The destroy method of an element. */
void kont__element_destroy(void *object);

#endif

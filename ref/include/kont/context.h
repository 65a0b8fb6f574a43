/* CoroutineContext: an immutable set of elements, at most one for each key. An element is itself a
 * context. Keys and elements are compared by identity. */
#ifndef KONT_CONTEXT_H
#define KONT_CONTEXT_H

#include <kont/value.h>

typedef struct kont_context kont_context;

/* EmptyCoroutineContext. It is never freed. */
KONT_API kont_context *kont_empty_context(void);

/* Makes an element that retains `key` and `data`. Any value but the runtime's own keys is a key. */
KONT_API kont_context *kont_element_new(kont_value key, kont_value data);

/* Whether an element is one that a subkey stands for. It borrows its arguments. */
typedef bool kont_accepts_fn(kont_value data, kont_context *element);

/* AbstractCoroutineContextKey: makes an object to use as a key in kont_context_get and
 * kont_context_minus_key. It finds the element under `base`, if `accepts` says so. If `base` is a
 * subkey too, its own base counts. Retains `base` and `data`. Since 1.1. */
KONT_API void *kont_subkey_new(kont_value base, kont_accepts_fn *accepts, kont_value data)
    KONT__NONNULL(2);

/* The key of any element, borrowed from it. */
KONT_API kont_value kont_element_key(const kont_context *element) KONT__NONNULL(1);

/* The `data` that an element, an interceptor, an exception handler or a dispatcher of yours was
 * made with, borrowed from it. */
KONT_API kont_value kont_element_data(const kont_context *element) KONT__NONNULL(1);

/* context[key]: the element, borrowed from the context, or NULL. */
KONT_API kont_context *kont_context_get(kont_context *context, kont_value key) KONT__NONNULL(1);

/* left + right, as a new reference, or NULL without memory. Each element of `right` replaces the
 * one with its key and goes last, except that an interceptor stays behind all others. */
KONT_API kont_context *kont_context_plus(kont_context *left, kont_context *right)
    KONT__NONNULL(1, 2);

/* context.minusKey(key), as a new reference, or NULL without memory. */
KONT_API kont_context *kont_context_minus_key(kont_context *context, kont_value key)
    KONT__NONNULL(1);

/* One step of a fold. It takes `accumulator`, and borrows `element`. */
typedef kont_result kont_fold_fn(void *data, kont_value accumulator, kont_context *element);

/* context.fold(initial, operation), from first to last. Takes `initial`; stops at a failure. */
KONT_API kont_result kont_context_fold(kont_context *context, kont_value initial,
                                       kont_fold_fn *operation, void *data) KONT__NONNULL(1, 3);

/* a == b: the same elements, in any order. */
KONT_API bool kont_context_equals(kont_context *a, kont_context *b) KONT__NONNULL(1, 2);

#endif

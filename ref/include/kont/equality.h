/* Kotlin's ==, and objects that define it. */
#ifndef KONT_EQUALITY_H
#define KONT_EQUALITY_H

#include <kont/value.h>

/* Any.equals: stores whether the object, which holds `data`, equals `other`. Both are borrowed. */
typedef kont_exception *kont_equals_fn(kont_value data, kont_value other, bool *equal);

/* Makes an object with an `equals` of its own. It retains `data`. */
KONT_API void *kont_equatable_new(kont_equals_fn *equals, kont_value data) KONT__NONNULL(1);

/* a == b. A value without an `equals` of its own equals only itself; for contexts, use
 * kont_context_equals. The library never compares a coroutine's value in this way. */
KONT_API kont_exception *kont_equals(kont_value a, kont_value b, bool *equal) KONT__NONNULL(3);

#endif

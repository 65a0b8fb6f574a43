/* The library's own suspend functions are routines too. */
#ifndef KONT__ROUTINE_H
#define KONT__ROUTINE_H

#include "../objects/exception.h"

#include <kont/routine.h>

/* The `next_label` of a body that is running, or has made its last call. */
enum {
    KONT__RETURNED = INT32_MAX
};

/* The class of a frame whose locals are a kont_call. */
extern const kont_frame_class kont__routine_class;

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

/* What every counted object begins with. */
#ifndef KONT__LAYOUT_H
#define KONT__LAYOUT_H

#include <kont.h>
#include <stdatomic.h>

/* Guards: the branches for a failed allocation, which a user's `create` or clock may report too,
 * and those for a caller's mistake. Tools find them by these names. */
#define KONT__OOM(condition) __builtin_expect(!!(condition), 0)
#define KONT__MISUSE(condition) __builtin_expect(!!(condition), 0)

typedef enum kont__type {
    KONT__BOX,
    KONT__EXCEPTION,
    KONT__EXCEPTION_LIST,
    KONT__EQUATABLE,
    KONT__FUNCTION,
    KONT__ITERATOR,
    KONT__COMPLETION_HANDLER,
    KONT__TIMEOUT,
    KONT__TIMER,
    KONT__RECORD, /* never counted: whoever made it calls kont__free */
    /* Contexts. */
    KONT__EMPTY_CONTEXT,
    KONT__COMBINED_CONTEXT,
    KONT__ELEMENT,
    KONT__DISPATCHER,
    KONT__EVENT_LOOP,
    KONT__JOB,
    /* Continuations. */
    KONT__CUSTOM_CONTINUATION,
    KONT__SAFE_CONTINUATION,
    KONT__SEQUENCE_SCOPE,
    KONT__CANCELLABLE,
    KONT__COROUTINE,
    KONT__FRAME,
    /* Continuations that are part of a frame, and share its count. */
    KONT__WRAPPER,
    KONT__DISPATCHED,
} kont__type;

typedef struct kont__object {
    atomic_uint count;  /* 0 in a static object, which is never freed */
    uint8_t words;      /* the allocator's: its size, or 0 if it came from malloc */
    uint8_t slab_index; /* the allocator's: which block of its slab it is */
    uint8_t type;       /* a kont__type */
    uint8_t state;      /* each type's own */
    union {
        kont_context *context;     /* owned, except by a frame and its parts; may be NULL */
        struct kont__object *next; /* once the object is dead: in a list to destroy, or to reuse */
    };
} kont__object;

/* The public types are views of an object. */
struct kont_context {
    kont__object object;
};

struct kont_continuation {
    kont__object object;
};

/* An object that acts for another. The target of a frame's part is that frame. */
typedef struct kont__proxy {
    kont__object object;
    void *target;
} kont__proxy;

static inline kont__type kont__type_of(const void *object) {
    return ((const kont__object *)object)->type;
}

#endif

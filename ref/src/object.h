/* What every counted object begins with, and where its memory comes from. */
#ifndef KONT__OBJECT_H
#define KONT__OBJECT_H

#include <kont.h>
#include <stdatomic.h>

/* Branches that no correct program takes while memory lasts. Tools find them by these names. */
#define KONT__OOM(condition) __builtin_expect(!!(condition), 0)
#define KONT__MISUSE(condition) __builtin_expect(!!(condition), 0)

typedef enum kont__type {
    KONT__BOX,
    KONT__EXCEPTION,
    KONT__EXCEPTION_LIST,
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
    atomic_uint count;    /* 0 in a static object, which is never freed */
    uint16_t slab_offset; /* the allocator's */
    uint8_t type;         /* a kont__type */
    uint8_t state;        /* each type's own */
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

/* Whether the caller's reference is the only one. If so nobody can race with it, and it can do
 * without an atomic read-modify-write. */
static inline bool kont__is_sole_owner(kont__object *object) {
    return atomic_load_explicit(&object->count, memory_order_acquire) == 1;
}

/* The one allocator. Gives an object with one reference, zeroed but for its header, or NULL. */
void *kont__new(kont__type type, size_t size);

/* Gives back the memory of an object, and releases nothing. */
void kont__free(kont__object *object);

/* Gives back this thread's spare blocks, as its exit would. */
void kont__flush_spare_blocks(void);

/* Destroys a part of a frame, or NULL, as the frame dies. */
void kont__destroy_part(void *part);

/* For tests: while set, it is asked before each allocation, and makes it fail by returning true. */
extern bool (*kont__allocation_fails)(void);

/* For tests: how many pieces of memory the library holds from malloc. */
extern atomic_size_t kont__malloc_count;

/* Each releases what an object of its type owns, its context aside. */
void kont__cancellable_destroy(void *object);
void kont__combined_context_destroy(void *object);
void kont__completion_handler_destroy(void *object);
void kont__custom_continuation_destroy(void *object);
void kont__dispatched_destroy(void *object);
void kont__element_destroy(void *object);
void kont__event_loop_destroy(void *object);
void kont__exception_destroy(void *object);
void kont__exception_list_destroy(void *object);
void kont__frame_destroy(void *object);
void kont__function_destroy(void *object);
void kont__iterator_destroy(void *object);
void kont__job_destroy(void *object);
void kont__safe_continuation_destroy(void *object);
void kont__sequence_scope_destroy(void *object);
void kont__wrapper_destroy(void *object);

#endif

/* What every counted object begins with. */
#ifndef KONT__LAYOUT_H
#define KONT__LAYOUT_H

#include "../platform/process.h"

#include <kont.h>
#include <stdatomic.h>

/* Guards: the branches for a failed allocation, which a user's `create` or clock may report too,
 * and those for a caller's mistake. Tools find them by these names. */
#define KONT__OOM(condition) __builtin_expect(!!(condition), 0)
#define KONT__MISUSE(condition) __builtin_expect(!!(condition), 0)

/* An object's type is its index in each table of methods, such as kont__destroy_methods. The file
 * that implements a type fills in its methods KONT__AT_LOAD, so no layer names a function of a
 * higher one. */
typedef enum kont__type {
    KONT__BOX,
    KONT__EXCEPTION,
    KONT__EXCEPTION_LIST,
    KONT__EQUATABLE,
    KONT__FUNCTION,
    KONT__ROUTINE_FUNCTION,
    KONT__ITERATOR,
    KONT__GENERATOR,
    KONT__COMPLETION_HANDLER,
    KONT__TIMEOUT,
    KONT__TIMER,
    KONT__SNAPSHOT,
    KONT__SUBKEY,
    KONT__LIMITED_WORKER,
    KONT__COUNTED_TASK,
    KONT__NUDGE,
    KONT__MUTEX,
    KONT__SEMAPHORE,
    KONT__CHANNEL,
    KONT__CHANNEL_SUCCESS,
    KONT__CHANNEL_FAILURE,
    KONT__CHANNEL_ITERATOR,
    KONT__SELECTION,
    KONT__SIGNAL,
    KONT__CAPTURE,
    KONT__SUBSCRIBER,
    KONT__FLOW,
    KONT__SHARED,
    KONT__RECORD, /* never counted: whoever made it calls kont__free */
    /* Contexts. */
    KONT__EMPTY_CONTEXT,
    KONT__COMBINED_CONTEXT,
    KONT__ELEMENT,
    KONT__THREAD_ELEMENT,
    KONT__DISPATCHER,
    KONT__EVENT_LOOP,
    KONT__JOB,
    /* Continuations. */
    KONT__CUSTOM_CONTINUATION,
    KONT__SAFE_CONTINUATION,
    KONT__SEQUENCE_SCOPE,
    KONT__COROUTINE,
    KONT__CANCELLABLE,
    KONT__WAIT, /* From here on, each borrows its context from a caller. */
    KONT__FRAME,
    /* Continuations that are part of a frame, and share its count. */
    KONT__WRAPPER,
    KONT__DISPATCHED,
    KONT__FREED, /* what the census leaves in the place of an object */
    KONT__TYPES
} kont__type;

/* Added to a count, this makes it negative. Such an object is not counted in the usual way: it is a
 * part of a frame, a member of a ring (cycles.h), or KONT__FREED. */
#define KONT__UNUSUAL INT32_MIN

typedef struct kont__object {
    atomic_int count;   /* 0 in a static object, which is never freed */
    uint8_t words;      /* the allocator's: its size, or 0 if it came from malloc */
    uint8_t slab_index; /* the allocator's: which block of its slab it is */
    uint8_t type;       /* a kont__type */
    union {             /* one byte more, for the types that have no other to spare */
        uint8_t spare;
        uint8_t interception; /* of a frame */
        uint8_t cargo;        /* of a dispatched continuation */
        bool follows_parent;  /* of a node in a job's list, unless it is a child */
        bool is_pending;      /* of a timer */
        bool is_known;        /* of an exception or a job: to cycles.c */
        uint8_t owned_bytes;  /* of a flow or a capture: where its references end */
    };
    union {
        kont_context *context;     /* owned, except from KONT__WAIT on; may be NULL */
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

/* What a place holds that has no value. Any value of a user's, null too, differs from it. */
static inline kont_value kont__no_value(void) {
    return kont__value(15 << 3 | KONT__TAG_CONSTANT);
}

static inline bool kont__is_value(kont_value value) {
    return !kont_same(value, kont__no_value());
}

static inline kont__type kont__type_of(const void *object) {
    return ((const kont__object *)object)->type;
}

/* Whether `object`, which may be NULL, has one of the types from `first` to `last`. */
static inline bool kont__is_among(const void *object, kont__type first, kont__type last) {
    return object && kont__type_of(object) >= first && kont__type_of(object) <= last;
}

/* kont__stop, for an argument that is not what it must be, and for one that is KONT__FREED. */
__attribute__((cold)) _Noreturn void kont__reject(const char *function, const void *object,
                                                  const char *mistake);
__attribute__((cold)) _Noreturn void kont__reject_freed(const char *function, const void *object);

/* These stop the program if the caller of a public function has made a mistake that would corrupt
 * memory. */
#define KONT__CHECK_IN(function, condition, mistake)                                               \
    (KONT__MISUSE(!(condition)) ? kont__stop(function, mistake) : (void)0)
#define KONT__CHECK(condition, mistake) KONT__CHECK_IN(__func__, condition, mistake)
#define KONT__CHECK_GIVEN(argument) KONT__CHECK(argument, "`" #argument "` is NULL")
#define KONT__CHECK_OBJECT_IN(function, object, condition, mistake)                                \
    (KONT__MISUSE(!(condition)) ? kont__reject(function, object, mistake) : (void)0)
#define KONT__CHECK_AMONG(argument, first, last, what)                                             \
    KONT__CHECK_OBJECT_IN(__func__, argument, kont__is_among(argument, first, last),               \
                          "`" #argument "` is not " what)
#define KONT__CHECK_TYPE(argument, type, what) KONT__CHECK_AMONG(argument, type, type, what)
#define KONT__CHECK_CONTEXT(argument)                                                              \
    KONT__CHECK_AMONG(argument, KONT__EMPTY_CONTEXT, KONT__JOB, "a context")
#define KONT__CHECK_EXCEPTION(argument) KONT__CHECK_TYPE(argument, KONT__EXCEPTION, "an exception")

#endif

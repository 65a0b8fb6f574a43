/* Counting references, and destroying what has none. */
#ifndef KONT__OBJECT_H
#define KONT__OBJECT_H

#include "memory.h"

/* Whether the caller's reference is the only one. If so nobody can race with it, and it can do
 * without an atomic read-modify-write. */
static inline bool kont__is_sole_owner(kont__object *object) {
    return __builtin_expect(atomic_load_explicit(&object->count, memory_order_acquire) == 1, true);
}

/* Whether there is a count to change: NULL and static objects have none. */
static inline bool kont__is_counted(const kont__object *object) {
    return object && atomic_load_explicit(&object->count, memory_order_relaxed) != 0;
}

/* The object whose count stands for this one. */
static inline kont__object *kont__counter_of(kont__object *object, const char *function) {
    if (object->type < KONT__WRAPPER) {
        return object;
    }
    if (KONT__MISUSE(object->type == KONT__FREED)) {
        kont__reject_freed(function, object);
    }
    return ((kont__proxy *)object)->target;
}

/* Gives up a reference to a counted object. */
void kont__release_counted(kont__object *object);

/* Inside the library, kont_retain and kont_release are inline: half of the time they do nothing. */
#define kont_retain(object) kont__retain(object)
#define kont_release(object) kont__release(object)

static inline void *kont__retain(void *object) {
    if (kont__is_counted(object)) {
        atomic_fetch_add_explicit(&kont__counter_of(object, "kont_retain")->count, 1,
                                  memory_order_relaxed);
    }
    return object;
}

static inline void kont__release(void *object) {
    if (kont__is_counted(object)) {
        kont__release_counted(object);
    }
}

/* kont_retain, with no atomic read-modify-write, for an object that no other thread can see yet. */
static inline void *kont__retain_new(void *object) {
    atomic_uint *count = &((kont__object *)object)->count;
    atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + 1,
                          memory_order_relaxed);
    return object;
}

/* kont_release with a short cut, for a caller that knows the destructor and is not one itself.
 * Not for a frame or its parts, which do not own their context. */
static inline void kont__release_with(void (*destructor)(void *object), kont__object *object) {
    if (kont__is_sole_owner(object)) {
        kont_release(object->context);
        destructor(object);
        kont__free(object);
    } else {
        kont_release(object);
    }
}

/* Destroys a part of a frame as the frame dies. */
void kont__destroy_part(void *part);

/* Each releases what an object of its type owns, its context aside. */
extern void (*kont__destroy_methods[KONT__TYPES])(void *object);

/* That method for a proxy that owns its target. */
void kont__proxy_destroy(void *object);

#endif

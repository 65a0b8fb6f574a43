/* Counting references, and destroying what has none. */
#ifndef KONT__OBJECT_H
#define KONT__OBJECT_H

#include "memory.h"

/* Whether the caller's reference is the only one. If so nobody can race with it, and it can do
 * without an atomic read-modify-write. */
static inline bool kont__is_sole_owner(kont__object *object) {
    return __builtin_expect(atomic_load_explicit(&object->count, memory_order_acquire) == 1, true);
}

/* NULL has none, as a static object has. */
static inline int kont__count_of(const kont__object *object) {
    return object ? atomic_load_explicit(&object->count, memory_order_acquire) : 0;
}

/* Has a new part of a frame share the count of that. */
static inline void kont__make_part(kont__proxy *part, kont_continuation *frame) {
    atomic_init(&part->object.count, KONT__UNUSUAL);
    part->object.context = frame->object.context;
    part->target = frame;
}

/* What the two below do with a negative count. */
__attribute__((cold, noinline)) void kont__retain_unusual(kont__object *object);
__attribute__((cold, noinline)) void kont__release_unusual(kont__object *object);

/* After a release that found this `count`: 1, or one that had just become negative. */
__attribute__((noinline)) void kont__release_last(kont__object *object, int count);

/* Inside the library, kont_retain and kont_release are inline: half of the time they do nothing. */
#define kont_retain(object) kont__retain(object)
#define kont_release(object) kont__release(object)

static inline void *kont__retain(void *object) {
    int count = kont__count_of(object);
    if (count > 0) {
        atomic_fetch_add_explicit(&((kont__object *)object)->count, 1, memory_order_relaxed);
    } else if (count < 0) {
        kont__retain_unusual(object);
    }
    return object;
}

static inline void kont__release(void *object) {
    int count = kont__count_of(object);
    if (count == 0) {
        return;
    }
    if (count < 0) {
        kont__release_unusual(object);
    } else if (count == 1 || (count = atomic_fetch_sub_explicit(&((kont__object *)object)->count, 1,
                                                                memory_order_acq_rel)) <= 1) {
        kont__release_last(object, count);
    }
}

/* kont_retain, with no atomic read-modify-write, for an object that no other thread can see yet. */
static inline void *kont__retain_new(void *object) {
    atomic_int *count = &((kont__object *)object)->count;
    atomic_store_explicit(count, atomic_load_explicit(count, memory_order_relaxed) + 1,
                          memory_order_relaxed);
    return object;
}

/* kont_release, for a caller that has one more reference of its own. If there is no third, nobody
 * can race with it. NULL is allowed. */
static inline void kont__release_second(void *object) {
    if (kont__count_of(object) == 2) {
        atomic_store_explicit(&((kont__object *)object)->count, 1, memory_order_relaxed);
    } else {
        kont_release(object);
    }
}

static inline kont_context *kont__owned_context(const kont__object *object) {
    return object->type < KONT__WAIT ? object->context : NULL;
}

/* kont_release with a short cut, for a caller that knows the destructor and is not one itself. */
__attribute__((always_inline)) static inline void
kont__release_with(void (*destructor)(void *object), kont__object *object) {
    if (kont__is_sole_owner(object)) {
        kont_release(kont__owned_context(object));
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

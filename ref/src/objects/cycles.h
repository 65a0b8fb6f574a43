/* Cycles of references, which counting alone would never free.
 *
 * Most references go from an object to an older one. Two kinds come late, and can close a cycle:
 * that of an exception to one that it suppresses, and that of a deferred to its value. So each of
 * those is followed as it is made. The objects of a cycle become a ring, which is freed as a whole
 * when the only references to its members are their own. */
#ifndef KONT__CYCLES_H
#define KONT__CYCLES_H

#include "../platform/lock.h"
#include "object.h"

typedef struct kont__cycle_class {
    /* Under the lock: the object's reference of this number, or kont__no_value() past the last. */
    kont_value (*reference_at)(void *object, size_t index);
    /* Releases its late references. NULL if it has none. */
    void (*cut)(void *object);
} kont__cycle_class;

/* For each type through which a cycle can lead. */
extern const kont__cycle_class *kont__cycle_classes[KONT__TYPES];

static inline bool kont__may_lead_back(kont_value value) {
    kont__object *object = kont_as_object(value);
    return kont__count_of(object) != 0 && kont__cycle_classes[object->type];
}

/* Guards the rings, the late references, and each release of a ring's member. */
extern kont__mutex kont__cycles_lock;

/* Under the lock, before `from` shows a new late reference. The caller holds a reference to `from`.
 * Returns false without memory. */
bool kont__note_reference(kont__object *from, kont_value to);

/* The same after it has stopped showing any. Releases the lock. */
void kont__forget_references(kont__object *from);

/* Gives up a reference to a member of a ring. */
__attribute__((cold, noinline)) void kont__release_member(kont__object *object);

/* For one that became a member just as it was released, and may have been freed since. */
__attribute__((cold, noinline)) void kont__check_ring_of(kont__object *object);

#endif

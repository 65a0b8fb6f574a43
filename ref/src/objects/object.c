/* Reference counting, and destruction in constant stack. */
#include "object.h"
#include "cycles.h"

void (*kont__destroy_methods[KONT__TYPES])(void *object);

void kont__proxy_destroy(void *object) {
    kont__proxy *self = object;
    kont_release(self->target);
}

void kont__destroy_part(void *part) {
    kont__destroy_methods[kont__type_of(part)](part);
    kont__free(part);
}

/* Gives up a reference to a counted object, and returns the object that died of it, if one did. */
static inline kont__object *drop(kont__object *object) {
    kont__object *owner = kont__counter_of(object, "kont_release");
    unsigned count = atomic_load_explicit(&owner->count, memory_order_acquire);
    if (count & KONT__IN_RING) {
        kont__release_member(owner);
        return NULL;
    }
    count = count == 1 ? 1 : atomic_fetch_sub_explicit(&owner->count, 1, memory_order_acq_rel);
    if (count & KONT__IN_RING) {
        kont__check_ring_of(owner);
    }
    return count == 1 ? owner : NULL;
}

/* Objects that died inside a destructor wait here for it to return, so that a chain of any length
 * is destroyed by one loop. [LIFETIME-7] */
static _Thread_local struct {
    kont__object *dead;
    bool destroying;
} teardown;

__attribute__((noinline)) static void destroy(kont__object *object) {
    do { /* The list's link takes the place of the context, so that goes first. */
        void *context = object->type == KONT__FRAME ? NULL : object->context;
        object->next = teardown.dead;
        teardown.dead = object;
        object = kont__is_counted(context) ? drop(context) : NULL;
    } while (object);

    if (teardown.destroying) {
        return;
    }
    teardown.destroying = true;
    while ((object = teardown.dead)) {
        teardown.dead = object->next;
        kont__destroy_methods[object->type](object);
        kont__free(object);
    }
    teardown.destroying = false;
}

void kont__release_counted(kont__object *object) {
    kont__object *dead = drop(object);
    if (dead) {
        destroy(dead);
    }
}

/* The parentheses keep the macros of the same names away. */

void *(kont_retain)(void *object) {
    return kont__retain(object);
}

void(kont_release)(void *object) {
    kont__release(object);
}

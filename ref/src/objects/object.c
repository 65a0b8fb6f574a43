/* Reference counting, and destruction in constant stack. */
#include "object.h"
#include "cycles.h"

void (*kont__destroy_methods[KONT__TYPES])(void *object);

void kont__proxy_destroy(void *object) {
    kont__proxy *self = object;
    kont_release(self->target);
}

__attribute__((noinline)) void kont__destroy_part(void *part) {
    kont__destroy_methods[kont__type_of(part)](part);
    kont__free(part);
}

/* The frame of a part, or NULL for a member of a ring. */
static kont__object *frame_of_part(kont__object *object, const char *function) {
    if (KONT__MISUSE(object->type == KONT__FREED)) {
        kont__reject_freed(function, object);
    }
    return object->type >= KONT__WRAPPER ? ((kont__proxy *)object)->target : NULL;
}

void kont__retain_unusual(kont__object *object) {
    kont__object *frame = frame_of_part(object, "kont_retain");
    atomic_fetch_add_explicit(&(frame ? frame : object)->count, 1, memory_order_relaxed);
}

void kont__release_unusual(kont__object *object) {
    kont__object *frame = frame_of_part(object, "kont_release");
    if (frame) {
        kont_release(frame);
    } else {
        kont__release_member(object);
    }
}

/* Objects that died inside a destructor wait here for it to return, so that a chain of any length
 * is destroyed by one loop. [LIFETIME-7] */
static _Thread_local struct {
    kont__object *dead;
    bool destroying;
} teardown;

void kont__release_last(kont__object *object, int count) {
    if (count < 0) {
        kont__check_ring_of(object);
        return;
    }
    kont_context *context = kont__owned_context(object);
    if (teardown.destroying) {
        object->next = teardown.dead; /* in the place of the context */
        teardown.dead = object;
        kont_release(context);
        return;
    }
    teardown.destroying = true;
    kont_release(context);
    while (true) {
        kont__destroy_methods[object->type](object);
        kont__free(object);
        if (!(object = teardown.dead)) {
            break;
        }
        teardown.dead = object->next;
    }
    teardown.destroying = false;
}

/* The parentheses keep the macros of the same names away. */

void *(kont_retain)(void *object) {
    return kont__retain(object);
}

void(kont_release)(void *object) {
    kont__release(object);
}

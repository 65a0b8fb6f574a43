/* Reference counting, destruction in constant stack, and boxes. */
#include "object.h"

typedef struct box {
    kont__object object;
    void (*destroy)(void *data);
    uint64_t data[];
} box;

void *kont_box_new(size_t size, void (*destroy)(void *data)) {
    box *self = kont__new_with(KONT__BOX, sizeof *self, size);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->destroy = destroy;
    return self;
}

void *kont_box_data(void *object) {
    box *self = object;
    return self->data;
}

static void box_destroy(void *object) {
    box *self = object;
    if (self->destroy) {
        self->destroy(self->data);
    }
}

static void proxy_destroy(void *object) {
    kont__proxy *self = object;
    kont_release(self->target);
}

static void owns_only_its_context(void *object) {
    (void)object;
}

static void (*const destructors[])(void *object) = {
    [KONT__BOX] = box_destroy,
    [KONT__EXCEPTION] = kont__exception_destroy,
    [KONT__EXCEPTION_LIST] = kont__exception_list_destroy,
    [KONT__EQUATABLE] = kont__equatable_destroy,
    [KONT__FUNCTION] = kont__function_destroy,
    [KONT__ITERATOR] = kont__iterator_destroy,
    [KONT__COMPLETION_HANDLER] = kont__completion_handler_destroy,
    [KONT__TIMEOUT] = proxy_destroy,
    [KONT__TIMER] = proxy_destroy,
    [KONT__COMBINED_CONTEXT] = kont__combined_context_destroy,
    [KONT__ELEMENT] = kont__element_destroy,
    [KONT__DISPATCHER] = kont__element_destroy,
    [KONT__EVENT_LOOP] = kont__event_loop_destroy,
    [KONT__JOB] = kont__job_destroy,
    [KONT__CUSTOM_CONTINUATION] = kont__custom_continuation_destroy,
    [KONT__SAFE_CONTINUATION] = kont__safe_continuation_destroy,
    [KONT__SEQUENCE_SCOPE] = kont__sequence_scope_destroy,
    [KONT__CANCELLABLE] = kont__cancellable_destroy,
    [KONT__COROUTINE] = owns_only_its_context,
    [KONT__FRAME] = kont__frame_destroy,
    [KONT__WRAPPER] = kont__wrapper_destroy,
    [KONT__DISPATCHED] = kont__dispatched_destroy,
};

void kont__destroy_part(void *part) {
    destructors[kont__type_of(part)](part);
    kont__free(part);
}

/* Gives up a reference to a counted object, and returns the object that died of it, if one did. */
static inline kont__object *drop(kont__object *object) {
    kont__object *owner = kont__owner_of(object);
    bool was_last = kont__is_sole_owner(owner) ||
                    atomic_fetch_sub_explicit(&owner->count, 1, memory_order_acq_rel) == 1;
    return was_last ? owner : NULL;
}

/* Objects that died inside a destructor wait here for it to return, so that a chain of any length
 * is destroyed by one loop. [LIFETIME-7] */
static _Thread_local struct {
    kont__object *dead;
    bool destroying;
} thread;

__attribute__((noinline)) static void destroy(kont__object *object) {
    do { /* The list's link takes the place of the context, so that goes first. */
        void *context = object->type == KONT__FRAME ? NULL : object->context;
        object->next = thread.dead;
        thread.dead = object;
        object = kont__is_counted(context) ? drop(context) : NULL;
    } while (object);

    if (thread.destroying) {
        return;
    }
    thread.destroying = true;
    while ((object = thread.dead)) {
        thread.dead = object->next;
        destructors[object->type](object);
        kont__free(object);
    }
    thread.destroying = false;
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

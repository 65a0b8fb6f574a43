/* Boxes: counted objects that hold a user's bytes. */
#include "object.h"

typedef struct boxed {
    kont__object object;
    _Alignas(8) void (*destroy)(void *data);
    uint64_t data[];
} boxed;

_Static_assert(sizeof(boxed) % 16 == 8, "kont__new_with aligns the data");

void *kont_box_new(size_t size, void (*destroy)(void *data)) {
    boxed *self = kont__new_with(KONT__BOX, sizeof *self, size);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->object.context = NULL;
    self->destroy = destroy;
    return self;
}

void *kont_box_data(void *box) {
    KONT__CHECK_TYPE(box, KONT__BOX, "a box");
    return ((boxed *)box)->data;
}

static void box_destroy(void *object) {
    boxed *self = object;
    if (self->destroy) {
        self->destroy(self->data);
    }
}

KONT__AT_LOAD static void define_box(void) {
    kont__destroy_methods[KONT__BOX] = box_destroy;
}

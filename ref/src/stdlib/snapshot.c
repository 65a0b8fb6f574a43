/* A snapshot, and the iterator over it. */
#include "snapshot.h"

kont__snapshot *kont__snapshot_new(size_t most) {
    return kont__new(KONT__SNAPSHOT, sizeof(kont__snapshot) + most * sizeof(kont_value));
}

static void snapshot_destroy(void *object) {
    kont__snapshot *self = object;
    while (self->next < self->count) {
        kont_value_release(self->items[self->next++]);
    }
}

static kont_exception *snapshot_has_next(kont_value data, bool *has_next) {
    kont__snapshot *self = kont_as_object(data);
    *has_next = self->next < self->count;
    return NULL;
}

/* The value moves out. */
static kont_result snapshot_next(kont_value data) {
    kont__snapshot *self = kont_as_object(data);
    if (KONT__MISUSE(self->next == self->count)) {
        return kont_failure(kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION, NULL, NULL));
    }
    return kont_success(self->items[self->next++]);
}

kont_iterator *kont__snapshot_iterator(kont__snapshot *self) {
    static const kont_iterator_class type = {snapshot_has_next, snapshot_next};
    kont_iterator *iterator = KONT__OOM(!self) ? NULL : kont_iterator_new(&type, kont_object(self));
    kont_release(self);
    return iterator;
}

KONT__AT_LOAD static void define_snapshot(void) {
    kont__destroy_methods[KONT__SNAPSHOT] = snapshot_destroy;
}

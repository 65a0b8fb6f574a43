/* A snapshot, and the iterator over it. */
#include "snapshot.h"
#include "../objects/cycles.h"

kont__snapshot *kont__snapshot_new(size_t most) {
    return kont__new(KONT__SNAPSHOT, sizeof(kont__snapshot) + most * sizeof(kont_value));
}

static void snapshot_destroy(void *object) {
    kont__snapshot *self = object;
    for (size_t i = 0; i < self->count; i++) {
        kont_value_release(self->items[i]);
    }
}

static kont_exception *snapshot_has_next(kont_value data, bool *has_next) {
    kont__snapshot *self = kont_as_object(data);
    *has_next = self->next < self->count;
    return NULL;
}

static kont_result snapshot_next(kont_value data) {
    kont__snapshot *self = kont_as_object(data);
    if (KONT__MISUSE(self->next == self->count)) {
        return kont_failure(kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION, NULL, NULL));
    }
    return kont_success(kont_value_retain(self->items[self->next++]));
}

kont_iterator *kont__snapshot_iterator(kont__snapshot *self) {
    static const kont_iterator_class type = {snapshot_has_next, snapshot_next};
    kont_iterator *iterator = KONT__OOM(!self) ? NULL : kont_iterator_new(&type, kont_object(self));
    kont_release(self);
    return iterator;
}

static kont_value snapshot_reference_at(void *object, size_t index) {
    kont__snapshot *self = object;
    return index < self->count ? self->items[index] : kont__no_value();
}

KONT__AT_LOAD static void define_snapshot(void) {
    static const kont__cycle_class type = {snapshot_reference_at, NULL};
    kont__cycle_classes[KONT__SNAPSHOT] = &type;
    kont__destroy_methods[KONT__SNAPSHOT] = snapshot_destroy;
}

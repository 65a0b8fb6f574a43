/* Iterators that are two methods and their data. */
#include "iterator.h"
#include "../objects/cycles.h"

kont_iterator *kont__iterator_new(kont__type object_type, const kont_iterator_class *type,
                                  kont_value data) {
    kont_iterator *self = kont__new(object_type, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    self->data = kont_value_retain(data);
    return self;
}

kont_iterator *kont_iterator_new(const kont_iterator_class *type, kont_value data) {
    KONT__CHECK_GIVEN(type);
    return kont__iterator_new(KONT__ITERATOR, type, data);
}

kont_exception *kont_iterator_has_next(kont_iterator *iterator, bool *has_next) {
    KONT__CHECK_AMONG(iterator, KONT__ITERATOR, KONT__GENERATOR, "an iterator");
    KONT__CHECK_GIVEN(has_next);
    return iterator->type->has_next(iterator->data, has_next);
}

kont_result kont_iterator_next(kont_iterator *iterator) {
    KONT__CHECK_AMONG(iterator, KONT__ITERATOR, KONT__GENERATOR, "an iterator");
    return iterator->type->next(iterator->data);
}

static void iterator_destroy(void *object) {
    kont_iterator *self = object;
    kont_value_release(self->data);
}

static kont_value iterator_reference_at(void *object, size_t index) {
    kont_iterator *self = object;
    return index == 0 ? self->data : kont__no_value();
}

KONT__AT_LOAD static void define_iterator(void) {
    static const kont__cycle_class type = {iterator_reference_at, NULL};
    kont__cycle_classes[KONT__ITERATOR] = &type;
    kont__destroy_methods[KONT__ITERATOR] = iterator_destroy;
}

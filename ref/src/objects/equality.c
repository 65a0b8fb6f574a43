/* Any.equals. Nothing else here calls it: a value is told from a marker by identity. [RESULT-9] */
#include "object.h"

typedef struct equatable {
    kont__object object;
    kont_equals_fn *equals;
    kont_value data;
} equatable;

void *kont_equatable_new(kont_equals_fn *equals, kont_value data) {
    KONT__CHECK_GIVEN(equals);
    equatable *self = kont__new(KONT__EQUATABLE, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->equals = equals;
    self->data = kont_value_retain(data);
    return self;
}

static void equatable_destroy(void *object) {
    equatable *self = object;
    kont_value_release(self->data);
}

kont_exception *kont_equals(kont_value a, kont_value b, bool *equal) {
    KONT__CHECK_GIVEN(equal);
    equatable *self = kont_as_object(a);
    if (self && kont__type_of(self) == KONT__EQUATABLE) {
        return self->equals(self->data, b, equal);
    }
    *equal = kont_same(a, b);
    return NULL;
}

KONT__AT_LOAD static void define_equatable(void) {
    kont__destroy_methods[KONT__EQUATABLE] = equatable_destroy;
}

/* AbstractCoroutineContextKey: a key for some of the elements of another key. */
#include "context.h"

/* [CONTEXT-12] */
void *kont_subkey_new(kont_value base, kont_accepts_fn *accepts, kont_value data) {
    KONT__CHECK_GIVEN(accepts);
    kont__subkey *self = kont__new(KONT__SUBKEY, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    kont__subkey *parent = kont__as_subkey(base);
    self->topmost = kont_value_retain(parent ? parent->topmost : base);
    self->accepts = accepts;
    self->data = kont_value_retain(data);
    return self;
}

static void subkey_destroy(void *object) {
    kont__subkey *self = object;
    kont_value_release(self->topmost);
    kont_value_release(self->data);
}

KONT__AT_LOAD static void define_subkey(void) {
    kont__destroy_methods[KONT__SUBKEY] = subkey_destroy;
}

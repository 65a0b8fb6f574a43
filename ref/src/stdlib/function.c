/* Making and calling a function value. */
#include "function.h"

kont_function *kont_function_new(const kont_function_class *type, kont_value data) {
    KONT__CHECK_GIVEN(type);
    if (KONT__MISUSE(type->arity > KONT_MAX_ARITY)) {
        return NULL;
    }
    kont_function *self = kont__new(KONT__FUNCTION, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    self->data = kont_value_retain(data);
    return self;
}

static void function_destroy(void *object) {
    kont_function *self = object;
    kont_value_release(self->data);
}

/* [FRAME-12] */
kont_result kont_function_invoke(kont_function *function, const kont_value *args,
                                 kont_continuation *caller) {
    KONT__CHECK_CALL(function, args);
    KONT__CHECK_GIVEN(caller);
    return function->type->invoke(function->data, args, caller);
}

KONT__AT_LOAD static void define_function(void) {
    kont__destroy_methods[KONT__FUNCTION] = function_destroy;
}

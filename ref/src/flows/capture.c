/* Copying a capture, giving it to a routine, and destroying it. */
#include "capture.h"

void *kont__capture(const kont__object *original, size_t size, size_t header) {
    kont__object *self = kont__allocate(original->type, kont__words(size));
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->owned_bytes = original->owned_bytes;
    self->context = NULL;
    memcpy(self + 1, original + 1, size - sizeof *self);
    for (size_t offset = header; offset < self->owned_bytes; offset += sizeof(kont_value)) {
        kont_value_retain(kont__owned_at(self, offset));
    }
    return self;
}

kont_function *kont__function_of(const kont_routine *routine, void *capture) {
    kont_function *function =
        KONT__OOM(!capture) ? NULL : kont_routine_new(routine, kont_object(capture));
    kont_release(capture);
    return function;
}

kont_result kont__call_routine(const kont_routine *routine, void *capture,
                               kont_continuation *caller) {
    if (KONT__OOM(!capture)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = kont_routine_call(routine, kont_object(capture), NULL, caller);
    kont_release(capture);
    return result;
}

/* [LIFETIME-20] */
void kont__release_owned(const kont__object *self, size_t header) {
    for (size_t offset = header; offset < self->owned_bytes; offset += sizeof(kont_value)) {
        kont_value_release(kont__owned_at(self, offset));
    }
}

static void capture_destroy(void *object) {
    kont__release_owned(object, sizeof(kont__object));
}

KONT__AT_LOAD static void define_capture(void) {
    kont__destroy_methods[KONT__CAPTURE] = capture_destroy;
}

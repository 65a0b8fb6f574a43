/* A capture: a counted struct of named fields, such as a lambda of Kotlin's would have. */
#ifndef KONT__CAPTURE_H
#define KONT__CAPTURE_H

#include "../stdlib/routine.h"

/* Stands in a struct after the fields that it owns, each of which is a kont_value, or points to an
 * object or is NULL. Those come first, after the header. */
#define KONT__OWNS_THE_ABOVE char end_of_owned

/* Makes a `type_`, which begins with a kont__object, from these initializers, and retains what it
 * owns. Gives NULL without memory. */
#define KONT__NEW_CAPTURE(type_, ...)                                                              \
    ((type_ *)kont__capture(                                                                       \
        &(type_){.object = KONT__HEADER_OF(type_, KONT__CAPTURE), __VA_ARGS__}.object,             \
        sizeof(type_), sizeof(kont__object)))

#define KONT__HEADER_OF(type_, object_type)                                                        \
    { .type = (object_type), .owned_bytes = offsetof(type_, end_of_owned) }

/* The same for a copy of any such struct, whose `header` is so many bytes. */
void *kont__capture(const kont__object *original, size_t size, size_t header);

/* The owned field that is so many bytes into a struct. */
static inline kont_value kont__owned_at(const kont__object *self, size_t offset) {
    kont_value value;
    memcpy(&value, (const char *)self + offset, sizeof value);
    return value;
}

void kont__release_owned(const kont__object *self, size_t header);

/* The capture that is a routine's data. */
static inline void *kont__self(const kont_call *call) {
    return (void *)call->data.bits;
}

/* kont_routine_new and kont_routine_call, which take `capture` as the data. NULL, for no memory,
 * passes on. */
kont_function *kont__function_of(const kont_routine *routine, void *capture);
kont_result kont__call_routine(const kont_routine *routine, void *capture,
                               kont_continuation *caller);

#endif

/* CoroutineDispatcher. */
#ifndef KONT__DISPATCHER_H
#define KONT__DISPATCHER_H

#include "task.h"

typedef struct kont__dispatcher {
    kont__interceptor interceptor;
    const kont_dispatcher_class *type;
} kont__dispatcher;

/* What makes a dispatcher an interceptor. */
extern const kont_interceptor_class kont__dispatcher_interception;

/* The initializer of a kont__dispatcher that is never freed. */
#define KONT__STATIC_DISPATCHER(object_type, dispatcher_class)                                     \
    {                                                                                              \
        .interceptor = {.element = {.object.type = (object_type), .key = {KONT__INTERCEPTOR_KEY}}, \
                        .type = &kont__dispatcher_interception},                                   \
        .type = (dispatcher_class),                                                                \
    }

/* Makes a dispatcher of `size` bytes. */
void *kont__dispatcher_new(kont__type object_type, size_t size, const kont_dispatcher_class *type,
                           kont_value data);

/* The dispatcher whose clock serves this context. */
kont__dispatcher *kont__clock_of(kont_context *context);

#endif

/* Suspend functions as values. */
#ifndef KONT__FUNCTION_H
#define KONT__FUNCTION_H

#include "../objects/object.h"

struct kont_function {
    kont__object object;
    const kont_function_class *type;
    kont_value data;
};

#define KONT__CHECK_FUNCTION(argument) KONT__CHECK_TYPE(argument, KONT__FUNCTION, "a function")

/* A builder passes its block a receiver, and nothing more. */
#define KONT__CHECK_BLOCK_IN(function, block)                                                      \
    KONT__CHECK_IN(function,                                                                       \
                   kont__is_among(block, KONT__FUNCTION, KONT__FUNCTION) &&                        \
                       (block)->type->arity <= 1,                                                  \
                   "`" #block "` is not a function of arity 1")
#define KONT__CHECK_BLOCK(block) KONT__CHECK_BLOCK_IN(__func__, block)

#endif

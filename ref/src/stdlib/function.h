/* Suspend functions as values. */
#ifndef KONT__FUNCTION_H
#define KONT__FUNCTION_H

#include "../objects/object.h"

struct kont_function {
    kont__object object;
    const kont_function_class *type;
    kont_value data;
};

#define KONT__CHECK_CALL(function, args)                                                           \
    (KONT__CHECK_AMONG(function, KONT__FUNCTION, KONT__ROUTINE_FUNCTION, "a function"),            \
     KONT__CHECK((args) || (function)->type->arity == 0, "`" #args "` is NULL"))

static inline bool kont__takes_at_most(const kont_function *function, size_t arity) {
    return kont__is_among(function, KONT__FUNCTION, KONT__ROUTINE_FUNCTION) &&
           function->type->arity <= arity;
}

/* A function may leave out the arguments that it has no use for. */
#define KONT__CHECK_ARITY(argument, arity)                                                         \
    KONT__CHECK_OBJECT_IN(__func__, argument, kont__takes_at_most(argument, arity),                \
                          "`" #argument "` is not a function of arity " #arity)

/* A builder passes its block a receiver, and nothing more. */
#define KONT__CHECK_BLOCK_IN(function, block)                                                      \
    KONT__CHECK_OBJECT_IN(function, block, kont__takes_at_most(block, 1),                          \
                          "`" #block "` is not a function of arity 1")
#define KONT__CHECK_BLOCK(block) KONT__CHECK_BLOCK_IN(__func__, block)

#endif

/* What generated Kotlin is made of: a type, and shapes that each put the code so far in a hole.
 *
 * A shape is a template. In it stand
 *   %E  the code so far, as an expression     %T  its type
 *   %P  the same, in parentheses if need be   %N  that type, nullable
 *   %S  the code so far, as statements        %A  a value of that type
 *   %F  the same, as a function's body        %B  another
 *   %L  the same, as a lambda                 %R  the `return` of the enclosing callee
 *   #   a suffix that makes a name unique
 * `note(x)` prints x and returns it, and `later<T>(x)` is the same as a suspension point. Either
 * may throw. A seed means a place in these tables, so a change to them changes every program. */
#ifndef KCTS_FUZZ_KOTLIN_SHAPES_H
#define KCTS_FUZZ_KOTLIN_SHAPES_H

#include <stddef.h>

/* The JVM demands the annotation, and the other back ends allow it only in common sources. */
#define VALUE_CLASS                                                                                \
    "@Suppress(\"OPTIONAL_DECLARATION_USAGE_IN_NON_COMMON_SOURCE\") @kotlin.jvm.JvmInline value class "

enum kotlin_trait {
    TRAIT_ADDS = 1,     /* T + T is a T. */
    TRAIT_NULLABLE = 2, /* T is T?. */
    TRAIT_ERASED = 4,   /* `is T` does not compile. */
};

typedef struct kotlin_type {
    const char *name, *text, *a, *b;
    const char *declares; /* Lines for the top level, or NULL. */
    const char *simpler;  /* The type that shrinking tries in its place, besides the first. */
    unsigned traits;
} kotlin_type;

typedef struct kotlin_shape {
    const char *name, *text;
    const char *declares;   /* Lines for the top level, or NULL. */
    const char *gives;      /* The name of its type, or NULL for that of the code in its hole. */
    unsigned needs, unless; /* Traits of the type in its hole. */
} kotlin_shape;

enum kotlin_kind {
    KIND_POINT,     /* The innermost expression. */
    KIND_OPERAND,   /* An expression around an expression. */
    KIND_STATEMENT, /* Statements that use an expression, and return. */
    KIND_TAIL,      /* Statements that end in an expression, and drop its value. */
    KIND_BLOCK,     /* Statements around statements. */
    KIND_CALLEE,    /* A function or a lambda, and the expression that calls it. */
    KIND_START,     /* The function that is started as a coroutine. */
    KIND_COUNT
};

/* Each table has its plainest row first, and ends with a row that has no name. */
extern const kotlin_type kotlin_types[];
extern const kotlin_shape kotlin_points[], kotlin_operands[], kotlin_statements[], kotlin_tails[],
    kotlin_blocks[], kotlin_callees[], kotlin_starts[];

#endif

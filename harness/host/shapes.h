/* Makes a C function for each row of entries.h. */
#ifndef HOST_SHAPES_H
#define HOST_SHAPES_H

#include "calls.h"
#include "entries.h"

#define HANDLE_TYPE(kind, ...) typedef k_ref type_of_##kind;
#define LAMBDA_TYPE(kind, ...) typedef const kcts_lambda *type_of_##kind;
#define PLAIN_TYPE(kind, type) typedef type type_of_##kind;
HOST_HANDLE_KINDS(HANDLE_TYPE)
HOST_LAMBDA_KINDS(LAMBDA_TYPE)
HOST_PLAIN_KINDS(PLAIN_TYPE)

/* BY_ARITY(PREFIX_, result, A, B) is PREFIX_2(result, A, B). */
#define SEVENTH(a, b, c, d, e, f, seventh, ...) seventh
#define BY_ARITY(prefix, ...)                                                                      \
    SEVENTH(__VA_ARGS__, prefix##5, prefix##4, prefix##3, prefix##2, prefix##1, prefix##0, 0)      \
    (__VA_ARGS__)

/* Each gives the kinds, the parameters, their names and their addresses. */
#define SHAPE_0(R) (R, {NONE}), (void), (), (NULL)
#define SHAPE_1(R, A) (R, {A}), (type_of_##A a), (a), (&a)
#define SHAPE_2(R, A, B) (R, {A, B}), (type_of_##A a, type_of_##B b), (a, b), (&a, &b)
#define SHAPE_3(R, A, B, C)                                                                        \
    (R, {A, B, C}), (type_of_##A a, type_of_##B b, type_of_##C c), (a, b, c), (&a, &b, &c)
#define SHAPE_4(R, A, B, C, D)                                                                     \
    (R, {A, B, C, D}), (type_of_##A a, type_of_##B b, type_of_##C c, type_of_##D d), (a, b, c, d), \
        (&a, &b, &c, &d)
#define SHAPE_5(R, A, B, C, D, E)                                                                  \
    (R, {A, B, C, D, E}),                                                                          \
        (type_of_##A a, type_of_##B b, type_of_##C c, type_of_##D d, type_of_##E e),               \
        (a, b, c, d, e), (&a, &b, &c, &d, &e)

#define LIST(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)
/* Calls macro(capability, entry, kinds, parameters, names, addresses). */
#define HOST_WITH_SHAPE(macro, capability, entry, ...)                                             \
    APPLY(macro, capability, entry, BY_ARITY(SHAPE_, __VA_ARGS__))

#define HOST_ENTRY_INDEX(capability, entry, ...) ENTRY_##capability##_##entry,
typedef enum host_entry {
    HOST_ENTRIES(HOST_ENTRY_INDEX) HOST_ENTRY_COUNT
} host_entry;

/* In entries.c. */
extern const host_signature host_signatures[HOST_ENTRY_COUNT];

#endif

#ifndef KONT__EXCEPTION_H
#define KONT__EXCEPTION_H

#include "object.h"

/* A list of exceptions, newest first. A cell owns its exception and the rest of the list. */
typedef struct kont__exception_list {
    kont__object object;
    kont_exception *exception;
    struct kont__exception_list *older;
} kont__exception_list;

struct kont_exception {
    kont__object object;
    kont_exception_kind kind;
    kont_exception *cause;
    const char *message;
    kont__exception_list *suppressed;
};

/* Puts a new reference to `exception` on a list. Returns false without memory. */
bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception);

kont_exception *kont__illegal_state(const char *message);

#endif

#ifndef KONT__EXCEPTION_H
#define KONT__EXCEPTION_H

#include "object.h"

/* A list of exceptions, newest first unless it says otherwise. A cell owns its exception and the
 * rest of the list. */
typedef struct kont__exception_list {
    kont__object object;
    kont_exception *exception;
    struct kont__exception_list *rest;
} kont__exception_list;

struct kont_exception {
    kont__object object;
    kont_exception_kind kind;
    kont_exception *cause;
    const char *message;
    kont__exception_list *suppressed;
    uint64_t timeout_id; /* of the withTimeout call whose time ran out, or 0 */
};

/* Puts a new reference to `exception` on a list. Returns false without memory. */
bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception);

/* Turns a list around. */
kont__exception_list *kont__exception_list_reverse(kont__exception_list *list);

/* Suppresses each exception of a list, which is oldest first, once, except for cancellations.
 * Takes the list, and needs no memory. */
void kont__exception_suppress_failures(kont_exception *exception, kont__exception_list *list);

/* Takes an exception, and gives its cause if it is a DispatchException, or else itself. */
kont_exception *kont__unwrap_dispatch_exception(kont_exception *exception);

/* Makes an exception whose cause is `cause`, which it takes. */
kont_exception *kont__wrap_exception(kont_exception_kind kind, const char *message,
                                     kont_exception *cause);

kont_exception *kont__illegal_state(const char *message);

#endif

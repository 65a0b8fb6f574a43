/* Throwable. */
#ifndef KONT__EXCEPTION_H
#define KONT__EXCEPTION_H

#include "object.h"

/* A list that owns its exceptions, oldest first. The empty list is NULL. */
typedef struct kont__exception_list {
    kont__object object;
    size_t count;
    size_t capacity;
    kont_exception *items[];
} kont__exception_list;

/* Tells the cancellation that one call makes, in order to catch it again, from that of any other
 * call. Kotlin's TimeoutCancellationException.coroutine and AbortFlowException.owner. 0 is nobody.
 */
typedef uint64_t kont__owner;

struct kont_exception {
    kont__object object;
    kont_exception_kind kind;
    bool is_seen; /* a mark for kont__exception_suppress_failures */
    kont_exception *cause;
    const char *message;
    kont__exception_list *suppressed;
    kont__owner owner;
    uintptr_t issuer; /* of a cancellation that stands for a failure; see kont__same_exception */
};

/* A job that has failed makes a new cancellation each time that it is asked, and one for each of
 * its children. Those of one issuer count as one, as by JobCancellationException.equals. */
static inline bool kont__same_exception(const kont_exception *a, const kont_exception *b) {
    return a == b || (a->issuer && a->issuer == b->issuer && a->cause == b->cause);
}

/* An owner that no exception has yet. */
kont__owner kont__owner_new(void);

/* kont_exception_new, for a cancellation that has an owner. */
kont_exception *kont__owned_cancellation(kont_exception_kind kind, const char *message,
                                         kont__owner owner);

/* Whether `result` throws a cancellation of this owner's. */
static inline bool kont__throws_own(kont_result result, kont__owner owner) {
    return kont_is_failure(result) && kont_result_exception(result)->owner == owner;
}

/* Puts a new reference to `exception` last on a list. Returns false without memory. */
bool kont__exception_list_push(kont__exception_list **list, kont_exception *exception);

/* Suppresses each exception of a list once, except for cancellations. Returns false without memory.
 */
bool kont__exception_suppress_failures(kont_exception *exception, const kont__exception_list *list);

/* Takes an exception, and gives its cause if it is a DispatchException, or else itself. */
__attribute__((cold)) kont_exception *kont__unwrap_dispatch_exception(kont_exception *exception);

/* Makes an exception whose cause is `cause`, which it takes. */
__attribute__((cold)) kont_exception *
kont__wrap_exception(kont_exception_kind kind, const char *message, kont_exception *cause);

__attribute__((cold)) kont_exception *kont__illegal_state(const char *message);
__attribute__((cold)) kont_exception *kont__illegal_argument(const char *message);

/* Takes what two calls threw, either of which may be NULL. Gives the first, with the second
 * suppressed. */
kont_exception *kont__first_thrown(kont_exception *first, kont_exception *second);

#endif

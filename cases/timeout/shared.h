/* The blocks that the cases on timeouts run. Each is a builder's block, so they nest. */
#ifndef CASES_TIMEOUT_SHARED_H
#define CASES_TIMEOUT_SHARED_H

#include <case.h>

/* Which function is called. It is the parameter of most rows. */
enum {
    THROWING,
    OR_NULL
};

/* { withTimeout(limit, block) }, or withTimeoutOrNull. */
k_ref limited(int form, int64_t limit, k_ref block);
/* The same, and logs the call's outcome as `inner`. */
k_ref limited_inner(int form, int64_t limit, k_ref block);

/* { action(coroutineContext) } */
k_ref acting(k_block *action);
/* An action: logs `block` and returns "result". */
k_result give_result(k_ref context);

typedef struct wait_spec {
    k_result (*after)(k_result in); /* makes the block's outcome from the suspension's; or NULL */
    bool raw;                       /* the suspension is neither cancellable nor dispatched */
    const char *kind;               /* what the suspension's outcome is logged as; or NULL */
} wait_spec;

/* A block that parks its continuation. Its fields follow by name. */
#define waiting(...) waiting_block(&(wait_spec){.kind = __VA_ARGS__})
k_ref waiting_block(const wait_spec *spec);

/* Runs the block on this thread until it suspends, and logs `start`, and later `completion`. */
void start_block(k_ref context, k_ref block);
/* The same on a new clock. */
void start_on_clock(k_ref block);

#endif

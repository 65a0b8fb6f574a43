/* The coroutines that the cases on dispatchers run. */
#ifndef CASES_DISPATCH_SHARED_H
#define CASES_DISPATCH_SHARED_H

#include <case.h>
#include <stdatomic.h>

/* { log("before"); suspendCoroutine { park(it) } } */
k_body waits;
/* { suspendCancellableCoroutine { park(it) } } */
k_body waits_cancellably;

/* suspend { for (i in 1..times) { log(name, i); yield() } } */
k_ref yielding(const char *name, int times);
/* suspend { action() } */
k_ref block_of(void (*action)(void));
/* suspend { log(kind) } */
k_ref logging(const char *kind);
/* The same as a builder's block. */
k_ref logging_scope_block(const char *kind);
/* A builder's block that does not suspend. The action gets the coroutine's context. */
k_ref scope_block_of(k_block *action);

/* startCoroutine, with a completion that logs only a failure. */
void start_quietly(k_ref context, k_ref function);
/* Runs the function on this thread until it suspends, and logs `start`, and later `completion`. */
void start_in_place(k_ref context, k_ref function);
/* A completion that logs its result and then gives the signal `done`. */
k_ref signalling_completion(k_ref context);

/* A `dispatch` that logs, and names its task `task`. */
k_closure keep_task;

/* Waits until the count reaches `wanted`, or gives up: a legal runtime may never let it. */
void wait_at_most(int milliseconds, const atomic_int *count, int wanted);

#endif

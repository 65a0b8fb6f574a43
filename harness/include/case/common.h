/* Small blocks, bodies and dispatchers that cases of every topic use. */
#ifndef CASE_COMMON_H
#define CASE_COMMON_H

#include "machines.h"

/* Blocks: `{ }`, `{ true }` and `{ false }`. */
k_result k_ignore(k_ref argument);
k_result k_always(k_ref argument);
k_result k_never(k_ref argument);

/* A closure that throws a k_error, whose name is its data. */
k_result k_throws(void *name, const k_ref *arguments);
/* The same as a lambda. */
const kcts_lambda *k_thrower(const char *name);
/* A dispatcher whose `dispatch` throws `refused`. */
k_ref k_refusing_dispatcher(void);
/* One that does so for its first few tasks, and puts the others in the case's queue. */
k_ref k_hesitant_dispatcher(int refusals);

/* A named CancellationException. */
k_ref k_cancellation(const char *name);

/* A body that parks its raw continuation, and ends with what that is resumed with. */
k_result k_parks(k_frame *f, k_result in);

#endif

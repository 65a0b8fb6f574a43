#ifndef CASES_SAFE_SHARED_H
#define CASES_SAFE_SHARED_H

#include <case.h>

/*
 * Starts, unintercepted, a coroutine that logs the outcome of suspendCoroutine(block) as `call` and
 * returns "done". Logs the outcome of the start as `start`.
 */
void safe_start(k_block *block, k_ref completion);

#endif

/* How a case fails, in a few words that are the same from one run and one build to the next. */
#ifndef KCTS_RUNNER_MANNER_H
#define KCTS_RUNNER_MANNER_H

#include "attempt.h"

#define MANNER_FLAKY "flaky" /* It may pass, or fail in any way. */
#define MANNER_PASS "pass"

/* Of a closed attempt that is not unsupported: its verdict, and then where it first went wrong, as
 * in "fail at step 3: main value 2". The caller frees it. */
char *manner_of(const struct attempt *attempt);

/* The narrowest manner that covers all of these, of which one at least is a failure's. */
char *manner_covering(const struct strings *manners);

/* Whether a manner from a known-failures file covers one that was seen. A verdict alone covers
 * every failure of its kind, and an empty manner every failure. */
bool manner_covers(const char *listed, const char *seen);

/* Whether a known-failures file may hold it. */
bool manner_is_sound(const char *manner);

#endif

/* How a case fails, in a few words that are the same from one run and one build to the next. */
#ifndef KCTS_RUNNER_MANNER_H
#define KCTS_RUNNER_MANNER_H

#include "attempt.h"

#define MANNER_FLAKY "flaky" /* It may pass, or end with a wrong log. */
#define MANNER_PASS "pass"

/* Of a closed attempt that is not unsupported: its verdict, and then where it first went wrong, as
 * in "fail at step 3: main value 2". The caller frees it. */
char *manner_of(const struct attempt *attempt);

/* The narrowest manner that covers all of these, of which one at least is a failure's; a pass, if
 * it `may_pass`; and the manner `also`, which is empty or has no place. The caller frees it. */
char *manner_covering(const struct strings *manners, bool may_pass, const char *also);

/* Whether a manner from a known-failures file covers one that was seen. A verdict alone covers
 * every failure of its kind, several words cover what any does, and an empty manner covers every
 * failure. */
bool manner_covers(const char *listed, const char *seen);

/* Whether it allows more than one verdict by name, as "flaky" and "crash timeout" do. */
bool manner_varies(const char *manner);

/* Whether a known-failures file may hold it. */
bool manner_is_sound(const char *manner);

#endif

/* Time. These suspend functions use the clock of the caller's dispatcher if it has one, and
 * otherwise the runtime's timer thread. A block has arity 1, as in kont/builders.h. */
#ifndef KONT_DELAY_H
#define KONT_DELAY_H

#include <kont/start.h>

/* delay. Up to 0 it returns at once; at INT64_MAX it waits for cancellation, with no timer. */
KONT_API kont_result kont_delay(int64_t millis, kont_continuation *caller) KONT__NONNULL(2);

/* The milliseconds that the overloads for a Duration wait: rounded up. Since 1.1. */
KONT_API int64_t kont_delay_millis(int64_t nanos);

/* withTimeout: a scope that is cancelled with a TimeoutCancellationException after `millis`.
 * Up to 0 it throws that without running the block. */
KONT_API kont_result kont_with_timeout(int64_t millis, kont_function *block,
                                       kont_continuation *caller) KONT__NONNULL(2, 3);

/* withTimeoutOrNull: the same, but it gives null for its own timeout, and for no other. */
KONT_API kont_result kont_with_timeout_or_null(int64_t millis, kont_function *block,
                                               kont_continuation *caller) KONT__NONNULL(2, 3);

#endif

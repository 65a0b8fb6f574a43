/* A suspension whose continuation a test resumes by hand. */
#ifndef KONT_TESTS_KEPT_WAITER_H
#define KONT_TESTS_KEPT_WAITER_H

#include <kont.h>
#include <kont/routine.h>

extern kont_continuation *waiter;

/* The block of a suspension: it puts a new reference to its continuation in `waiter`. */
kont_exception *keep_waiter(void *data, kont_continuation *continuation);

/* suspendCancellableCoroutine, with that block. */
extern const kont_routine *const waits_cancellably;

#endif

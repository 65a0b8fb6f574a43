#ifndef CASES_INTERCEPT_SHARED_H
#define CASES_INTERCEPT_SHARED_H

#include <case.h>

/*
 * An interceptor that logs `intercept` and `release`, each with the wrapper, and whose wrappers log
 * `wrapper` and pass the result on at once. Wrappers log as object#1, object#2 and so on.
 */
k_ref intercept_logging(void);

/* Its two methods, and its wrappers' one. */
k_result intercept_wrap(k_ref frame);
k_result intercept_release(k_ref wrapper);
k_result intercept_pass_on(k_ref frame, k_result result);

/* A block that parks continuation.intercepted(). */
k_result intercept_park(k_ref continuation);

/* Starts a function unintercepted, with a completion in this context. Logs the outcome as `start`.
 */
void intercept_start(k_ref function, k_ref context);

/* suspend { log("block"); "done" } */
k_result intercept_returns_done(k_frame *f, k_result in);

#endif

#ifndef CASES_LIFETIME_SHARED_H
#define CASES_LIFETIME_SHARED_H

#include <case.h>

/*
 * Drops all that the case holds but `kept`, logs how many frames live, and returns `kept` anew.
 * Never call it beside another argument that is a handle: C may have evaluated that one first.
 */
k_ref lifetime_hold_only(k_ref kept);

/* Suspends on k_park, logs `resumed`, and ends as it was resumed. */
k_result lifetime_parks(k_frame *f, k_result in);

/* Starts a function that is to park, and unparks its continuation. */
k_ref lifetime_suspend(k_ref function, k_ref receiver, k_ref completion);

/* A value whose life can be watched: a suspended frame, which counts as one. */
k_ref lifetime_payload(void);

/* A dispatcher that parks its tasks, so that the case can hold one alone. */
k_ref lifetime_parking_dispatcher(void);

/* Starts a function unintercepted, in this context, and logs the outcome as `start`. */
void lifetime_start(k_ref function, k_ref context);

/* Starts these steps unconfined, in this job, which may be NULL. Their outcome is logged as `end`.
 */
void lifetime_start_steps(k_ref job, k_code code);

#endif

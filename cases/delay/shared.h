/* The coroutines that the cases on delay run. */
#ifndef CASES_DELAY_SHARED_H
#define CASES_DELAY_SHARED_H

#include <case.h>

/* Longer than any case runs. */
#define HOUR INT64_C(3600000)
#define SHORT 3

/* suspend { delay(milliseconds) } */
k_ref delaying(int64_t milliseconds);

/* Runs the function on this thread until it suspends, and logs `start`, and later `completion`. */
void start_delaying(k_ref context, k_ref function);
/* job.cancel(stop) */
void stop_job(k_ref job);

/* A builder's block that does not suspend. The action gets the coroutine's context. */
k_ref loop_block(k_block *action);
/* launch(context, UNDISPATCHED) { delay(milliseconds); log(name) }: the timer is set on return. */
k_ref launch_timer(k_ref context, int64_t milliseconds, const char *name);

/*
 * Starts a SHORT delay and logs `start`. A timer on another thread may fire before its caller has
 * suspended, and delay then returns directly, so this tries again until it does suspend. Afterwards
 * the completion logs its result and whether the time has passed, and gives the signal `done`.
 * Returns false if the delay threw at once, so that none of this follows.
 */
bool start_short_delay(k_ref context);

/* A dispatcher with no clock, and a `dispatch` that names its task `task` and signals `done`. */
k_ref dispatching(k_closure *dispatch);
k_closure hand_over_task;

#endif

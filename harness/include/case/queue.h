/* Dispatchers that the case drives: one queue of tasks, and one clock. */
#ifndef CASE_QUEUE_H
#define CASE_QUEUE_H

#include "values.h"

/* A named dispatcher that puts its tasks in the case's queue. */
k_ref k_queue_dispatcher(const char *name);
/* From now on, each task that enters the queue logs `dispatch` and its dispatcher's name. */
void k_log_dispatches(void);
/* Runs the oldest task. Returns false if there is none. */
bool k_run_next(void);
/* Runs tasks until none is left. */
void k_run_all(void);
/* The same, where a legal runtime may let a task throw. That is logged as `task-threw`. */
void k_run_all_catching(void);

/*
 * A queue dispatcher with the case's clock, for one thread. It logs what the runtime asks of it,
 * each with the milliseconds asked for: `schedule` and `unschedule` for a delay, `set-timeout` and
 * `clear-timeout` for a timeout. A timer that has fired or is removed logs no removal.
 * Needs `delay`, `dispatchers` and `cancellable`.
 */
k_ref k_clock_dispatcher(const char *name);
/*
 * Moves the clock on and fires the timers that fall due, earliest first and then oldest first. A
 * delay ends through resumeUndispatched. Runs nothing from the queue.
 */
void k_advance(int64_t milliseconds);
/* How many timers are set. */
int k_pending_timers(void);
/* Takes the earliest timer, a timeout, off the clock. Returns its task, for any thread to run. */
k_ref k_take_timeout(void);

#endif

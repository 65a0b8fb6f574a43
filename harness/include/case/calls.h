/* Coroutines that a case starts in order to make a few calls, and how their outcomes are logged. */
#ifndef CASE_CALLS_H
#define CASE_CALLS_H

#include "steps.h"

/* null, or the exception, where each CancellationException but a timeout is just `cancelled`. */
void k_log_cause(const char *kind, k_ref cause);
/* `value ...`, `cancelled` or `thrown ...`, in the same way. */
void k_log_ending(const char *kind, k_result result);
/* A number that the runtime made. */
void k_log_number(const char *kind, k_ref number);
/* The same as an integer, or -1 if it is no number. */
int64_t k_as_number(k_ref number);
/* `value ...`, `failed`, `closed`, or `closed` and the cause as k_log_cause has it. */
void k_log_channel_result(const char *kind, k_ref result);
/* One event for each value of a List, or `empty`. */
void k_log_list(const char *kind, k_ref list);

/* The job, which may be NULL, a handler that logs `reported`, and a queue dispatcher `queue`. */
k_ref k_scope_of(k_ref job);
/* The same on the case's clock, which from then on logs nothing of its timers. */
k_ref k_timed_scope_of(k_ref job);

/* Launches the code in such a scope and runs it here until it suspends. Its outcome is logged with
 * k_log_ending, and goes no further. Gives its job. */
k_ref k_call_in(const char *kind, k_ref scope, k_code code);
#define k_calls(kind, code) k_call_in(kind, k_scope_of(NULL), code)

/* Resumes the continuation that has been parked longest, and runs the queue. */
void k_proceed(void);
/* Runs the queue and the clock in step up to this time, and then logs `time`. */
void k_pass_until(int64_t milliseconds);

/* A ThreadContextElement that sets the case's one thread-local variable to its own name. */
k_ref k_thread_local_element(const char *name, k_ref key);
void k_log_thread_local(const char *kind);

#endif

/* Values that a runtime could mistake for its own signals, and a way to try each of them. */
#ifndef CASES_CHANNEL_SHARED_H
#define CASES_CHANNEL_SHARED_H

#include <case.h>

/* What try_each_value logs if all of them arrive. The first four are ChannelResults. */
#define ALL_BUT_NULL "failed,closed,closed(error),success(failed),unit,error,stop,job,carrier"
#define ALL_VALUES ALL_BUT_NULL ",null"

/* Runs the trial, and then the queue, once for each value. Logs all that was noted as one event. */
void try_each_value(const char *kind, void (*trial)(void));
void try_each_but_null(const char *kind, void (*trial)(void));

/* The value of the running trial. One of the values is `carrier`, a channel or a flow. */
k_ref tried_value(k_ref carrier);

/* Notes what a value is. A ChannelResult has no identity, so that is asked what it holds. */
void note(k_ref value);
/* Notes the value of a ChannelResult that should be a success. */
void note_held(k_ref result);
/* `suspend { note(it) }`, and the same for note_held. */
k_ref noting(void);
k_ref noting_held(void);

/* Launches a block of one argument, and runs it here until it suspends. Only a failure is logged.
 */
#define starts(block) k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED, block)

#endif

/* Plans that are made from a sweep's own. Each is one word, which the caller frees. */
#ifndef KCTS_RUNNER_REPLAN_H
#define KCTS_RUNNER_REPLAN_H

#include "sweep.h"

/* So many moves longer, and with ten times the walks and the rounds for each. */
char *plan_deeper(const char *text, size_t depth);
/* Without the operation of this name, from active callers and from cancelled ones. A name with
 * arguments stands for just those. */
char *plan_without(const char *text, const char *name);
/* With channels that have no callback for undelivered elements, where theirs would only tell. */
char *plan_without_callbacks(const char *text);
bool plan_has_sequences(const char *text);
/* One sequence, as a user wrote it. Dies unless it has only operations of the plan. */
char *plan_of_sequence(const char *text, const char *sequence);
/* Parts of the sequences of those faults that may shrink, which it marks as tried. Null if there is
 * none. */
char *plan_to_shrink(struct sweep *sweep);

#endif

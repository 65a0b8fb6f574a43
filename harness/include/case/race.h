/* Races between main and its rivals, named thread1 and thread2. All need the capability `threads`.
 */
#ifndef CASE_RACE_H
#define CASE_RACE_H

#include "steps.h"

/*
 * Runs many rounds, and fewer if the two threads seldom have a core each. A round's events are one
 * log. It starts with no handles, names or signals, and it starts and joins its rivals once.
 */
void k_race(void (*each_round)(void));

/* The action starts at about the moment when this returns; which is first varies by the round. */
void k_start_rival(void (*action)(void));
/* The same with two rivals, where a pair is not enough. It has many times as many schedules. */
void k_start_rivals(void (*first)(void), void (*second)(void));
/* The same for steps that cannot suspend. */
void k_start_rival_steps(k_code code);
/* Waits for all that were started. */
void k_join_rival(void);

#endif

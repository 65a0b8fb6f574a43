/* Races between main and one rival thread, named thread1. All need the capability `threads`. */
#ifndef CASE_RACE_H
#define CASE_RACE_H

/*
 * Runs many rounds, and fewer if the two threads seldom have a core each. A round's events are one
 * log. It starts with no handles, names or signals, and it starts and joins the rival once.
 */
void k_race(void (*each_round)(void));

/* The action starts at about the moment when this returns; which is first varies by the round. */
void k_start_rival(void (*action)(void));
void k_join_rival(void);

#endif

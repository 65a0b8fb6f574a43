/* The coroutines that race, and the races that both kinds of continuation run. */
#ifndef CASES_RACE_SHARED_H
#define CASES_RACE_SHARED_H

#include <case.h>

typedef enum suspension {
    RAW,
    SAFE,
    CANCELLABLE
} suspension;

/* A builder's block that suspends once in this way, and has the outcome of that. */
k_ref suspending(suspension kind, k_block *block);
/* Runs a builder's block on this thread until it suspends. Later it logs `completion`. */
K_CHECKED k_result start_racer(k_ref context, k_ref block);
/* Starts a coroutine that suspends, and returns its continuation. */
k_ref suspended_continuation(suspension kind, k_ref context);
/* A handler that counts its calls, from 0. */
const kcts_lambda *counter(int *calls);

/* Scenarios whose parameter is the kind of suspension, each with its allowed logs. */
void resume_against_suspension(void);
extern const char returns_or_is_resumed[];
void resume_against_resume(void);
extern const char one_resume_continues[];
void resume_against_resume_in_block(void);
extern const char one_resume_is_returned[];

#endif

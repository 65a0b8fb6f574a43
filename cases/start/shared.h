/* One suspend function in every kind and form, for each way of starting it. */
#ifndef CASES_START_SHARED_H
#define CASES_START_SHARED_H

#include <case.h>

/* A row's parameters are a kind of function, and then its form, which is its arity. */
enum {
    LAMBDA = KCTS_STATE_MACHINE,
    REFERENCE = KCTS_REFERENCE,
    HAND_WRITTEN = KCTS_HAND_WRITTEN
};

enum {
    PLAIN, /* unless a row says otherwise */
    RECEIVER,
    PARAMETER
};

/*
 * The function that the row's parameters describe. It logs that it begins, with its arguments, and
 * hands its raw continuation to `step`.
 */
k_ref start_function(k_block *step);

/* Steps, besides k_park. */
k_result start_returns_one(k_ref continuation);
k_result start_throws_early(k_ref continuation);

/*
 * Starts one such function four times. It returns 1; it throws `early`; it suspends and is resumed
 * with 2; it suspends and is resumed with the exception `late`.
 */
void start_with_every_ending(void (*start)(k_ref function));

#endif

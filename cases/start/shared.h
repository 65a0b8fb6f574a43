/* One suspend function in every kind and form, for each way of starting it. */
#ifndef CASES_START_SHARED_H
#define CASES_START_SHARED_H

#include <case.h>

/* A row's parameter is a kind and a form. The form is the function's arity. */
enum {
    PLAIN = 0,
    RECEIVER = 1,
    PARAMETER = 2,
    FORMS = 4,
    LAMBDA = KCTS_STATE_MACHINE * FORMS,
    REFERENCE = KCTS_REFERENCE * FORMS,
    HAND_WRITTEN = KCTS_HAND_WRITTEN * FORMS
};

/*
 * The function that the row's parameter describes. It logs that it begins, with its arguments, and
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

/* What the function logs as it begins, in each form. */
#define PLAIN_BEGINS "main  block\n"
#define RECEIVER_BEGINS "main  receiver    \"r\"\n"
#define PARAMETER_BEGINS RECEIVER_BEGINS "main  parameter   \"p\"\n"

/* The four endings under startCoroutineUninterceptedOrReturn. */
/* clang-format off */
#define START_OR_RETURN_LOG(begins) \
    begins \
    "main  start       value 1\n" \
    begins \
    "main  start       thrown early\n" \
    begins \
    "main  start       suspended\n" \
    "main  completion  value 2\n" \
    begins \
    "main  start       suspended\n" \
    "main  completion  thrown late\n"
/* clang-format on */

/* The four endings of a coroutine that is created first, and then resumed. */
/* clang-format off */
#define START_CREATE_LOG(begins) \
    "main  created\n" \
    begins \
    "main  completion  value 1\n" \
    "main  resume      returned\n" \
    "main  created\n" \
    begins \
    "main  completion  thrown early\n" \
    "main  resume      returned\n" \
    "main  created\n" \
    begins \
    "main  resume      returned\n" \
    "main  completion  value 2\n" \
    "main  created\n" \
    begins \
    "main  resume      returned\n" \
    "main  completion  thrown late\n"
/* clang-format on */

#endif

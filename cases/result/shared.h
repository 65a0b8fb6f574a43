/* What the cases on results share. */
#ifndef CASES_RESULT_SHARED_H
#define CASES_RESULT_SHARED_H

#include <case.h>

/* Resumes a new coroutine with `result`. It logs what arrives, and returns or throws that. */
void result_pass_through(k_result result);

#endif

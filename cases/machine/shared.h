/* What the cases on state machines share. */
#ifndef CASES_MACHINE_SHARED_H
#define CASES_MACHINE_SHARED_H

#include <case.h>

/* Starts a function value, and logs `start` with the outcome. */
static inline void start(k_ref function, k_ref receiver) {
    k_log_result("start", k_start_unintercepted_or_return(function, receiver, k_completion(NULL)));
}

#endif

/* What the cases on frames share. */
#ifndef CASES_FRAME_SHARED_H
#define CASES_FRAME_SHARED_H

#include <case.h>

/* Parks its raw continuation, and then logs `inner` with the value that it returns. */
k_body logging_inner;

/* Starts `suspend { body }`, and logs `start` with the outcome. */
static inline void start(k_body *body, k_ref completion) {
    k_log_result("start", k_start_unintercepted_or_return(k_function(body), NULL, completion));
}

/* Resumes the oldest parked continuation, and logs `resume` with the outcome. */
static inline void resume_parked(k_result result) {
    k_log_outcome("resume", k_try_resume_with(k_unpark(), result));
}

#endif

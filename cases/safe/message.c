/* What the exception of a second resume carries. */
#include "shared.h"

static void second_resume(void) {
    safe_start(k_park, k_completion(NULL));
    k_ref continuation = k_unpark();
    k_resume(continuation, k_int(1));
    k_result second = k_try_resume_with(continuation, k_throw(k_error("boom")));
    k_log_outcome("second", second);
    if (k_is_thrown(second)) {
        k_log_message("message", second.handle);
        k_log_value("cause", k_cause(second.handle));
    }
}

static const k_case cases[] = {
    {"safe/twice/says-already-resumed", "SAFE-4 SAFE-5", "exceptions safe", second_resume, NULL,
     "main  start       suspended\n"
     "main  call        value 1\n"
     "main  completion  value \"done\"\n"
     "main  second      thrown IllegalStateException#1\n"
     "main  message     \"Already resumed\"\n"
     "main  cause       null\n"},
};
K_CASES(cases);

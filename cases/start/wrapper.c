/* A function that is no state machine is never handed the completion itself. */
#include "shared.h"

static k_result compare_and_park(k_ref continuation) {
    k_log_bool("is-completion", k_same(continuation, k_lookup("completion")));
    return k_park(continuation);
}

static void gets_a_frame(void) {
    k_ref completion = k_named("completion", k_completion(NULL));
    k_log_result("start", k_start_unintercepted_or_return(start_function(compare_and_park), NULL,
                                                          completion));
    k_resume(k_unpark(), k_int(2));
}

static const k_case cases[] = {
    {"start/or-return/reference/gets-a-wrapper-frame", "START-16", "core", gets_a_frame,
     K_WITH(REFERENCE),
     "main  block\n"
     "main  is-completion  false\n"
     "main  start          suspended\n"
     "main  completion     value 2\n"},
    {"start/or-return/hand-written/gets-a-wrapper-frame", "START-16", "core", gets_a_frame,
     K_WITH(HAND_WRITTEN),
     "main  block\n"
     "main  is-completion  false\n"
     "main  start          suspended\n"
     "main  completion     value 2\n"},
};
K_CASES(cases);

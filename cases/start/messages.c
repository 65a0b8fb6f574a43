/* The words with which Kotlin/JVM refuses to start a coroutine twice. */
#include "shared.h"

static void second_resume(void) {
    k_ref function = start_function(start_returns_one);
    k_ref coroutine = k_must(k_create_coroutine(function, NULL, k_completion(NULL)));
    k_resume(coroutine, k_unit());
    k_result again = k_try_resume_with(coroutine, k_return_unit());
    if (k_is_thrown(again))
        k_log_message("message", again.handle);
}

static const k_case cases[] = {
    {"start/create/message-of-a-second-resume", "START-10", "exceptions create", second_resume,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  completion  value 1\n"
     "main  message     \"Already resumed\"\n"},
};
K_CASES(cases);

/* However a function is started, it runs in the completion's context. */
#include "shared.h"

static k_result log_context(k_ref continuation) {
    k_log_value("context", k_context_of(continuation));
    return k_return(k_int(1));
}

static void in_every_way(void) {
    k_ref function = start_function(log_context);
    k_ref completion = k_completion(k_element("a", k_key()));
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, completion));
    k_resume(k_must(k_create_coroutine_unintercepted(function, NULL, completion)), k_unit());
    k_ref created = k_must(k_create_coroutine(function, NULL, completion));
    k_log_value("created", k_context_of(created));
    k_resume(created, k_unit());
    k_must(k_start_coroutine(function, NULL, completion));
}

static const char expected[] =
    "main  block\n"
    "main  context     a\n"
    "main  start       value 1\n"
    "main  block\n"
    "main  context     a\n"
    "main  completion  value 1\n"
    "main  created     a\n"
    "main  block\n"
    "main  context     a\n"
    "main  completion  value 1\n"
    "main  block\n"
    "main  context     a\n"
    "main  completion  value 1\n";

static const k_case cases[] = {
    {"start/context/lambda-has-the-completions", "CONTEXT-10", "create context", in_every_way,
     K_WITH(LAMBDA), expected},
    {"start/context/reference-has-the-completions", "CONTEXT-10 START-15", "create context",
     in_every_way, K_WITH(REFERENCE), expected},
};
K_CASES(cases);

/* A start is a resume, so it throws what the completion throws. */
#include "shared.h"

static k_result rejects(k_result result) {
    k_log_result("completion", result);
    return k_throw(k_error("rejected"));
}

static void start_coroutine(void) {
    k_ref function = start_function(start_returns_one);
    k_log_outcome("start", k_start_coroutine(function, NULL, k_continuation(NULL, rejects)));
}

static void create(void) {
    k_ref function = start_function(start_returns_one);
    k_ref coroutine = k_must(k_create_coroutine(function, NULL, k_continuation(NULL, rejects)));
    k_log_outcome("resume", k_try_resume_with(coroutine, k_return_unit()));
    k_log_outcome("resume", k_try_resume_with(coroutine, k_return_unit()));
}

static const k_case cases[] = {
    {"start/start-coroutine/throws-what-completion-throws", "FRAME-8", "create", start_coroutine,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  completion  value 1\n"
     "main  start       thrown rejected\n"},
    {"start/create/resume-throws-what-completion-throws", "FRAME-8 START-9", "create", create,
     K_WITH(LAMBDA),
     "main  block\n"
     "main  completion  value 1\n"
     "main  resume      thrown rejected\n"
     "main  resume      thrown IllegalStateException#1\n"},
};
K_CASES(cases);

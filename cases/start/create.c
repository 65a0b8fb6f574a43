/* createCoroutine: the first resume runs the coroutine up to a suspension, and a second is refused.
 */
#include "shared.h"

static void resume(k_result result) {
    k_log_outcome("resume", k_try_resume_with(k_lookup("coroutine"), result));
}

static void create_and_resume(k_block *step) {
    k_named("coroutine",
            k_must(k_create_coroutine(start_function(step), NULL, k_completion(NULL))));
    k_log("created");
    resume(k_return_unit());
}

static void returns(void) {
    create_and_resume(start_returns_one);
}

static void throws(void) {
    create_and_resume(start_throws_early);
}

static void suspends(void) {
    create_and_resume(k_park);
    k_resume(k_unpark(), k_int(2));
}

static void again_after_the_end(void) {
    create_and_resume(start_returns_one);
    resume(k_return_unit());
    resume(k_throw(k_error("late")));
}

static void again_while_suspended(void) {
    create_and_resume(k_park);
    resume(k_return_unit());
    k_resume(k_unpark(), k_int(2));
}

static k_result resumes_again(k_ref continuation) {
    resume(k_return_unit());
    return start_returns_one(continuation);
}

static void again_while_running(void) {
    create_and_resume(resumes_again);
}

static const k_case cases[] = {
    {"start/create/runs-nothing-until-resumed", "START-8", "create", returns, K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  completion  value 1\n"
     "main  resume      returned\n"},
    {"start/create/exception-goes-to-completion", "START-8", "create", throws, K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  completion  thrown early\n"
     "main  resume      returned\n"},
    {"start/create/resume-returns-at-first-suspension", "START-12", "create", suspends,
     K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  resume      returned\n"
     "main  completion  value 2\n"},
    {"start/create/second-resume-after-the-end", "START-9", "create", again_after_the_end,
     K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  completion  value 1\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"
     "main  resume      thrown IllegalStateException#2\n"},
    {"start/create/second-resume-while-suspended", "START-9", "create", again_while_suspended,
     K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"
     "main  completion  value 2\n"},
    {"start/create/second-resume-while-running", "START-9", "create", again_while_running,
     K_WITH(LAMBDA),
     "main  created\n"
     "main  block\n"
     "main  resume      thrown IllegalStateException#1\n"
     "main  completion  value 1\n"
     "main  resume      returned\n"},
};
K_CASES(cases);

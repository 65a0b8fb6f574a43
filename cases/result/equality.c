/* Values whose `equals` lies or throws. */
#include <case.h>

static void resume_parked_with(k_ref value) {
    k_log_result("equals", k_try_equals(value, k_unit()));
    k_must(k_start_coroutine(k_function(k_parks), NULL, k_completion(NULL)));
    k_resume(k_unpark(), value);
}

static void resumed(void) {
    resume_parked_with(k_liar());
    resume_parked_with(k_touchy());
}

static const k_case cases[] = {
    {"result/equals/after-a-suspension", "RESULT-9", "create equality", resumed, NULL,
     "main  equals      value true\n"
     "main  completion  value liar\n"
     "main  equals      thrown compared\n"
     "main  completion  value touchy\n"},
};
K_CASES(cases);

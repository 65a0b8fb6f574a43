/* Whether suspendCoroutine suspends depends on when its continuation is resumed. */
#include "shared.h"

enum {
    VALUE,
    NULL_VALUE,
    EXCEPTION
};

static k_result chosen_result(void) {
    if (k_parameter() == EXCEPTION)
        return k_throw(k_error("boom"));
    return k_return(k_parameter() == VALUE ? k_int(7) : NULL);
}

static k_result parks(k_ref continuation) {
    k_log("block");
    return k_park(continuation);
}

static void resumed_later(void) {
    safe_start(parks, k_completion(NULL));
    k_log_outcome("resume", k_try_resume_with(k_unpark(), chosen_result()));
}

static k_result resumes(k_ref continuation) {
    k_log_outcome("resume", k_try_resume_with(continuation, chosen_result()));
    return k_return_unit();
}

static void resumed_inside(void) {
    safe_start(resumes, k_completion(NULL));
}

static k_result resumes_with_null(k_ref continuation) {
    return k_try_resume_with(continuation, k_return(NULL));
}

static k_result loops(k_frame *f, k_result in) {
    for (;;) {
        switch (f->label) {
        case 0:
            if (f->i == 1000000)
                return k_return(k_int(f->i));
            f->label = 1;
            in = k_suspend_coroutine(resumes_with_null, f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            if (k_is_thrown(in))
                return in;
            f->i++;
            f->label = 0;
            break;
        default:
            return k_impossible_label();
        }
    }
}

static void million_rounds(void) {
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function(loops), NULL, k_completion(NULL)));
}

static const k_case cases[] = {
    {"safe/later/value", "SAFE-1", "safe", resumed_later, K_WITH(VALUE),
     "main  block\n"
     "main  start       suspended\n"
     "main  call        value 7\n"
     "main  completion  value \"done\"\n"
     "main  resume      returned\n"},
    {"safe/later/exception", "SAFE-1", "safe", resumed_later, K_WITH(EXCEPTION),
     "main  block\n"
     "main  start       suspended\n"
     "main  call        thrown boom\n"
     "main  completion  value \"done\"\n"
     "main  resume      returned\n"},
    {"safe/inside/value", "SAFE-2", "safe", resumed_inside, K_WITH(VALUE),
     "main  resume  returned\n"
     "main  call    value 7\n"
     "main  start   value \"done\"\n"},
    {"safe/inside/null-is-a-result", "SAFE-2", "safe", resumed_inside, K_WITH(NULL_VALUE),
     "main  resume  returned\n"
     "main  call    value null\n"
     "main  start   value \"done\"\n"},
    {"safe/inside/exception", "SAFE-2", "safe", resumed_inside, K_WITH(EXCEPTION),
     "main  resume  returned\n"
     "main  call    thrown boom\n"
     "main  start   value \"done\"\n"},
    {"safe/inside/million-rounds-in-constant-stack", "SAFE-2", "safe", million_rounds, NULL,
     "main  start  value 1000000\n"},
};
K_CASES(cases);

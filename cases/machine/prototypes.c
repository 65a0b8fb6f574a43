/* A suspend lambda is a prototype: each run has its own frame, and all share what it captured. */
#include "shared.h"

static k_result takes_a_ticket(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->i = ++*(int *)f->data;
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_int("ticket", f->i);
        k_log_int("issued", *(int *)f->data);
        return k_return(k_argument(f, 0));
    default:
        return k_impossible_label();
    }
}

static void two_starts(void) {
    int issued = 0;
    k_ref block = k_function(takes_a_ticket, .arity = 1, .data = &issued);
    start(block, k_string("a"));
    start(block, k_string("b"));
    k_ref first = k_unpark();
    k_resume(k_unpark(), NULL);
    k_resume(first, NULL);
}

static k_result calls_itself(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->i = k_as_int(k_argument(f, 0));
        f->label = 1;
        in = f->i == 0 ? k_suspend_unintercepted_or_return(k_park, f->self)
                       : k_call_with(calls_itself, k_int(f->i - 1), f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_int("leave", f->i);
        return in;
    default:
        return k_impossible_label();
    }
}

static void running_lambda(void) {
    start(k_function(calls_itself, .arity = 1), k_int(2));
    k_resume(k_unpark(), k_string("done"));
}

static const k_case cases[] = {
    {"machine/prototype/two-starts-have-separate-state", "MACHINE-5", "core", two_starts, NULL,
     "main  start       suspended\n"
     "main  start       suspended\n"
     "main  ticket      2\n"
     "main  issued      2\n"
     "main  completion  value \"b\"\n"
     "main  ticket      1\n"
     "main  issued      2\n"
     "main  completion  value \"a\"\n"},
    {"machine/prototype/lambda-calls-itself", "MACHINE-5", "core", running_lambda, NULL,
     "main  start       suspended\n"
     "main  leave       0\n"
     "main  leave       1\n"
     "main  leave       2\n"
     "main  completion  value \"done\"\n"},
};
K_CASES(cases);

/* Suspending is not leaving: finally waits for the try block's real end, and may itself suspend. */
#include "shared.h"

/* try { pause() } finally { pause() }. The pending outcome is a local and a flag. */
static k_result cleans_up(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_spill(f, 0, in.handle);
        f->i = k_is_thrown(in);
        k_log("finally");
        f->label = 2;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (k_is_thrown(in))
            return in;
        k_log_value("cleaned", in.handle);
        return f->i ? k_throw(k_local(f, 0)) : k_return(k_local(f, 0));
    default:
        return k_impossible_label();
    }
}

static void resume_both(k_result in_try, k_result in_finally) {
    start(k_function(cleans_up), NULL);
    k_resume_with(k_unpark(), in_try);
    k_resume_with(k_unpark(), in_finally);
}

static void pending_value(void) {
    resume_both(k_return(k_int(1)), k_return(k_int(2)));
}

static void pending_exception(void) {
    resume_both(k_throw(k_error("boom")), k_return(k_int(2)));
}

static void fails_itself(void) {
    resume_both(k_throw(k_error("boom")), k_throw(k_error("cleanup")));
}

static const k_case cases[] = {
    {"machine/finally/keeps-the-pending-value", "MACHINE-9 MACHINE-10", "core", pending_value, NULL,
     "main  start       suspended\n"
     "main  finally\n"
     "main  cleaned     2\n"
     "main  completion  value 1\n"},
    {"machine/finally/keeps-the-pending-exception", "MACHINE-9 MACHINE-10", "core",
     pending_exception, NULL,
     "main  start       suspended\n"
     "main  finally\n"
     "main  cleaned     2\n"
     "main  completion  thrown boom\n"},
    {"machine/finally/own-failure-replaces-the-outcome", "MACHINE-10", "core", fails_itself, NULL,
     "main  start       suspended\n"
     "main  finally\n"
     "main  completion  thrown cleanup\n"},
};
K_CASES(cases);

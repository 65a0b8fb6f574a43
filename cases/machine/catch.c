/* A try block is a range of labels: where a failure arrives decides who handles it. */
#include "shared.h"

/* try { pause() } catch (e: CancellationException) { pause() }, and then pause() once more. */
static k_result guarded(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in)) {
            if (!k_is_cancellation(in.handle))
                return in;
            k_spill(f, 0, in.handle);
            f->label = 2;
            in = k_suspend_unintercepted_or_return(k_park, f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 2:
            if (k_is_thrown(in))
                return in;
            k_log_value("caught", k_local(f, 0));
        }
        k_log_value("try", in.handle);
        f->label = 3;
        return k_suspend_unintercepted_or_return(k_park, f->self);
    case 3:
        return in;
    default:
        return k_impossible_label();
    }
}

static void cancel(const char *name) {
    k_resume_with_exception(k_unpark(), k_cancellation(name));
}

static void caught(void) {
    start(k_function(guarded), NULL);
    cancel("inside");
    k_resume(k_unpark(), k_int(1));
    k_resume(k_unpark(), k_int(2));
}

static void other_class(void) {
    start(k_function(guarded), NULL);
    k_resume_with_exception(k_unpark(), k_error("boom"));
}

static void after_the_try(void) {
    start(k_function(guarded), NULL);
    k_resume(k_unpark(), k_int(1));
    cancel("after");
}

static void in_the_handler(void) {
    start(k_function(guarded), NULL);
    cancel("inside");
    cancel("again");
}

static const k_case cases[] = {
    {"machine/catch/handles-a-failed-resume-and-suspends", "MACHINE-8", "core", caught, NULL,
     "main  start       suspended\n"
     "main  caught      inside\n"
     "main  try         1\n"
     "main  completion  value 2\n"},
    {"machine/catch/lets-another-class-pass", "MACHINE-8", "core", other_class, NULL,
     "main  start       suspended\n"
     "main  completion  thrown boom\n"},
    {"machine/catch/does-not-cover-what-follows", "MACHINE-8", "core", after_the_try, NULL,
     "main  start       suspended\n"
     "main  try         1\n"
     "main  completion  thrown after\n"},
    {"machine/catch/does-not-cover-its-handler", "MACHINE-8", "core", in_the_handler, NULL,
     "main  start       suspended\n"
     "main  completion  thrown again\n"},
};
K_CASES(cases);

/* The wrappers of a caller and its callee: when each is made, used and released. */
#include "shared.h"

static k_result callee(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(intercept_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("callee", in.handle);
    return in;
}

static k_result caller(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(intercept_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_call(callee, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        k_log_result("caller", in);
        f->label = 3;
        in = k_suspend_unintercepted_or_return(intercept_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 3:
        return in;
    default:
        return k_impossible_label();
    }
}

static void two_frames(void) {
    bool fails = k_parameter();
    intercept_start(k_function(caller), intercept_logging());
    k_resume(k_unpark(), k_int(1));
    k_resume_with(k_unpark(), fails ? k_throw(k_error("inner")) : k_return(k_int(2)));
    k_resume_with(k_unpark(), fails ? k_throw(k_error("outer")) : k_return(k_int(3)));
}

static k_result only_calls(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_call(callee, 0, f->self));
    k_log_result("caller", in);
    return k_return(k_string("done"));
}

static void only_callee_intercepted(void) {
    intercept_start(k_function(only_calls), intercept_logging());
    k_resume(k_unpark(), k_int(1));
}

static k_result suspends_until_thrown(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
    case 1:
        while (!k_is_thrown(in) && !k_is_suspended(in)) {
            f->label = 1;
            in = k_suspend_unintercepted_or_return(intercept_park, f->self);
        }
        return in;
    default:
        return k_impossible_label();
    }
}

static void one_frame(void) {
    intercept_start(k_function(suspends_until_thrown), intercept_logging());
    k_resume(k_unpark(), k_int(1));
    k_resume_with_exception(k_unpark(), k_error("boom"));
}

static const k_case cases[] = {
    {"intercept/release/only-when-the-frame-ends", "INTERCEPT-7 INTERCEPT-4", "interception",
     one_frame, NULL,
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  wrapper     thrown boom\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  thrown boom\n"},
    {"intercept/release/each-frame-as-it-returns", "INTERCEPT-7 INTERCEPT-6", "interception",
     two_frames, K_WITH(false),
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  intercept   object#2\n"
     "main  wrapper     value 2\n"
     "main  callee      2\n"
     "main  release     object#2  ~INTERCEPT-17 later 1\n"
     "main  caller      value 2\n"
     "main  wrapper     value 3\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  value 3\n"
     "or ~INTERCEPT-16\n"
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  wrapper     value 2\n"
     "main  callee      2\n"
     "main  caller      value 2\n"
     "main  wrapper     value 3\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  value 3\n"},
    {"intercept/release/each-frame-as-it-throws", "INTERCEPT-7 INTERCEPT-6", "interception",
     two_frames, K_WITH(true),
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  intercept   object#2\n"
     "main  wrapper     thrown inner\n"
     "main  release     object#2  ~INTERCEPT-17 later 1\n"
     "main  caller      thrown inner\n"
     "main  wrapper     thrown outer\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  thrown outer\n"
     "or ~INTERCEPT-16\n"
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  wrapper     thrown inner\n"
     "main  caller      thrown inner\n"
     "main  wrapper     thrown outer\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  thrown outer\n"},
    {"intercept/release/caller-that-never-asked-has-no-wrapper",
     "INTERCEPT-7 INTERCEPT-6 INTERCEPT-16", "interception", only_callee_intercepted, NULL,
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 1\n"
     "main  callee      1\n"
     "main  release     object#1\n"
     "main  caller      value 1\n"
     "main  completion  value \"done\"\n"},
};
K_CASES(cases);

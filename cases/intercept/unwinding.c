/* One resume ends a whole chain of frames. Each wrapper is released, however many there were. */
#include "shared.h"

/* Frame 2 never asks for a wrapper, and the interceptor declines its second request. */
enum {
    DEPTH = 5,
    NEVER_ASKS = 2,
    DECLINED = 2
};

static k_ref wrappers[DEPTH];
static int requests, depth;

static k_result pass_on(k_ref frame, k_result result) {
    return k_try_resume_with(frame, result);
}

static k_result wrap(k_ref frame) {
    if (++requests == DECLINED || requests > DEPTH)
        return k_return(frame);
    wrappers[requests - 1] = k_wrapper(frame, pass_on);
    return k_return(wrappers[requests - 1]);
}

static k_result release(k_ref wrapper) {
    for (int i = 0; i < DEPTH; i++) {
        if (wrappers[i] && k_same(wrappers[i], wrapper)) {
            wrappers[i] = NULL;
            return k_return_unit();
        }
    }
    k_log("stray-release");
    return k_return_unit();
}

static k_result nests(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        if (++depth != NEVER_ASKS)
            in = k_suspend_unintercepted_or_return(intercept_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        if (depth < DEPTH)
            in = k_call(nests, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return k_is_thrown(in) ? in : k_return(k_string("done"));
    default:
        return k_impossible_label();
    }
}

static void unwind(void) {
    requests = depth = 0;
    for (int i = 0; i < DEPTH; i++)
        wrappers[i] = NULL;
    intercept_start(k_function(nests), k_interceptor(wrap, release));
    while (depth < DEPTH)
        k_resume(k_unpark(), k_unit());
    k_resume_with(k_unpark(), k_parameter() ? k_throw(k_error("boom")) : k_return_unit());
    bool all_released = true;
    for (int i = 0; i < DEPTH; i++)
        all_released &= !wrappers[i];
    k_log_bool("all-released", all_released);
}

static const k_case cases[] = {
    {"intercept/unwinding/releases-callers-that-return", "INTERCEPT-7 INTERCEPT-5", "interception",
     unwind, K_WITH(false),
     "main  start         suspended\n"
     "main  completion    value \"done\"\n"
     "main  all-released  true\n"},
    {"intercept/unwinding/releases-callers-that-throw", "INTERCEPT-7 INTERCEPT-5", "interception",
     unwind, K_WITH(true),
     "main  start         suspended\n"
     "main  completion    thrown boom\n"
     "main  all-released  true\n"},
};
K_CASES(cases);

/* A suspended coroutine lives as long as its continuation is held, and no longer. */
#include "shared.h"

static k_result calls(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_call(lifetime_parks, 0, f->self));
    return in;
}

static void held_then_resumed(void) {
    lifetime_start(k_function(calls), NULL);
    k_ref continuation = lifetime_hold_only(k_unpark());
    k_resume_with(continuation, k_parameter() ? k_throw(k_error("boom")) : k_return(k_int(7)));
    lifetime_hold_only(NULL);
}

static void abandoned(void) {
    lifetime_start(k_function(calls), NULL);
    lifetime_hold_only(k_unpark());
    lifetime_hold_only(NULL);
}

static k_result calls_then_parks(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_call(lifetime_parks, 0, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void callee_before_caller(void) {
    lifetime_start(k_function(calls_then_parks), NULL);
    k_resume(k_unpark(), k_int(7));
    lifetime_hold_only(k_unpark());
}

static k_result returns_at_once(k_frame *f, k_result in) {
    k_spill(f, 0, lifetime_payload());
    k_log_int("frames", k_live_frames());
    return in;
}

static void never_suspended(void) {
    lifetime_start(k_function(returns_at_once), NULL);
    lifetime_hold_only(NULL);
}

static k_result spills(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_spill(f, 0, lifetime_payload()),
                   k_suspend_unintercepted_or_return(k_park, f->self));
    return in;
}

static void locals(void) {
    lifetime_start(k_function(spills), NULL);
    lifetime_hold_only(k_unpark());
    lifetime_hold_only(NULL);
}

/* The start puts a frame of the runtime's own under a reference. The completion is the payload. */
static void under_reference(void) {
    k_ref reference = k_function(lifetime_parks, .kind = KCTS_REFERENCE);
    k_log_result("start", k_start_unintercepted_or_return(reference, NULL, lifetime_payload()));
    k_ref continuation = lifetime_hold_only(k_unpark());
    k_resume(continuation, k_int(7));
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/frame/held-until-it-returns", "LIFETIME-1 LIFETIME-2", "destructors",
     held_then_resumed, K_WITH(false),
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  resumed\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
    {"lifetime/frame/held-until-it-throws", "LIFETIME-1 LIFETIME-2", "destructors",
     held_then_resumed, K_WITH(true),
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  resumed\n"
     "main  completion  thrown boom\n"
     "main  frames      0\n"},
    {"lifetime/frame/abandoned-is-freed-without-running", "LIFETIME-3", "destructors", abandoned,
     NULL,
     "main  start   suspended\n"
     "main  frames  2\n"
     "main  frames  0\n"},
    {"lifetime/frame/callee-is-freed-before-its-caller", "LIFETIME-2", "destructors",
     callee_before_caller, NULL,
     "main  start    suspended\n"
     "main  resumed\n"
     "main  frames   1\n"},
    {"lifetime/frame/freed-without-having-suspended", "LIFETIME-2", "destructors", never_suspended,
     NULL,
     "main  frames  2\n"
     "main  start   value unit\n"
     "main  frames  0\n"},
    {"lifetime/frame/owns-its-locals", "LIFETIME-1 LIFETIME-3", "destructors", locals, NULL,
     "main  start   suspended\n"
     "main  frames  2\n"
     "main  frames  0\n"},
    {"lifetime/frame/reference-owns-its-completion", "LIFETIME-1 LIFETIME-2", "destructors",
     under_reference, NULL,
     "main  start       suspended\n"
     "main  frames      2\n"
     "main  resumed\n"
     "main  resumed\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
};
K_CASES(cases);

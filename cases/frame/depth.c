/* A chain far deeper than any stack unwinds in one resume. */
#include "shared.h"

#include <inttypes.h>

enum {
    DEPTH = 200000,
    STACK_LIMIT = 128 * 1024
};

/*
 * A runtime that unwinds by recursion is legal, so it must not crash here. A frame that finds the
 * stack grown suspends, and the scenario resumes it with the result that was put off.
 */
static intptr_t stack_at_first_return;
static k_result put_off;

static bool stack_has_grown(void) {
    intptr_t here = (intptr_t)__builtin_frame_address(0);
    if (!stack_at_first_return)
        stack_at_first_return = here;
    return imaxabs(here - stack_at_first_return) > STACK_LIMIT;
}

/* Each call suspends before it makes the next, so building the chain needs no stack either. */
static k_result descend(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        if (f->n == 1)
            return k_return(k_int(1));
        f->label = 2;
        in = k_call(descend, f->n - 1, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        if (stack_has_grown()) {
            put_off = k_is_thrown(in) ? k_throw(k_keep(in.handle)) : k_return(k_keep(in.handle));
            return k_suspend_unintercepted_or_return(k_park, f->self);
        }
        if (k_is_thrown(in))
            return in;
        return k_return(k_int(k_as_int(in.handle) + 1));
    default:
        return k_impossible_label();
    }
}

static void unwind(void) {
    k_ref block = k_function(descend, .n = DEPTH);
    k_log_result("start", k_start_unintercepted_or_return(block, NULL, k_completion(NULL)));
    for (int i = 1; i < DEPTH; i++)
        k_resume(k_unpark(), NULL);
    k_log("deepest");
    stack_at_first_return = 0;
    put_off = k_suspended();
    resume_parked(k_parameter() ? k_throw(k_error("boom")) : k_return(NULL));
    while (!k_is_suspended(put_off)) {
        k_log("stack-has-grown");
        k_result result = put_off;
        stack_at_first_return = 0;
        put_off = k_suspended();
        k_resume_with(k_unpark(), result);
    }
}

static const k_case cases[] = {
    {"frame/depth/value-unwinds-200000-frames", "FRAME-7", "core", unwind, K_WITH(false),
     "main  start       suspended\n"
     "main  deepest\n"
     "main  completion  value 200000\n"
     "main  resume      returned\n"},
    {"frame/depth/exception-unwinds-200000-frames", "FRAME-7", "core", unwind, K_WITH(true),
     "main  start       suspended\n"
     "main  deepest\n"
     "main  completion  thrown boom\n"
     "main  resume      returned\n"},
};
K_CASES(cases);

/* A frame keeps its completion's context, even once it has finished. */
#include "shared.h"

static k_result inner(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log_value("inner", k_context_of(f->self)),
                   k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("inner", k_context_of(f->self));
    return in;
}

static void after_the_end(void) {
    start(inner, k_completion(k_element("a", k_key())));
    k_ref frame = k_unpark();
    k_resume(frame, k_int(1));
    k_log_value("finished", k_context_of(frame));
}

static const k_case cases[] = {
    {"frame/context/outlasts-the-coroutine", "FRAME-9", "context", after_the_end, NULL,
     "main  inner       a\n"
     "main  start       suspended\n"
     "main  inner       a\n"
     "main  completion  value 1\n"
     "main  finished    a\n"},
};
K_CASES(cases);

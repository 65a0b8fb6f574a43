/* A restricted frame, whose receiver is @RestrictsSuspension, accepts only the empty context. */
#include "shared.h"

static const k_function_spec restricted_inner = {.body = logging_inner, .restricted = true};

static k_result outer(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_invoke(&restricted_inner, NULL, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        k_log_value("outer", in.handle);
        return in;
    default:
        return k_impossible_label();
    }
}

static void start_restricted(k_ref context) {
    k_ref block = k_function(outer, .kind = (kcts_function_kind)k_parameter(), .arity = 1,
                             .restricted = true);
    k_log_result("start", k_start_unintercepted_or_return(block, NULL, k_completion(context)));
}

static void with_empty_context(void) {
    start_restricted(k_named("empty", k_empty_context()));
    k_ref frame = k_unpark();
    k_log_value("context", k_context_of(frame));
    k_resume(frame, k_int(1));
}

static void with_an_element(void) {
    start_restricted(k_element("a", k_key()));
}

static const k_case cases[] = {
    {"frame/restricted/runs-in-the-empty-context", "FRAME-10", with_empty_context,
     KCTS_STATE_MACHINE,
     "main  start       suspended\n"
     "main  context     empty\n"
     "main  inner       1\n"
     "main  outer       1\n"
     "main  completion  value 1\n"},
    {"frame/restricted/reference-runs-in-the-empty-context", "FRAME-10", with_empty_context,
     KCTS_REFERENCE,
     "main  start       suspended\n"
     "main  context     empty\n"
     "main  inner       1\n"
     "main  outer       1\n"
     "main  completion  value 1\n"},
    {"frame/restricted/start-refuses-a-context", "INTERCEPT-12", with_an_element,
     KCTS_STATE_MACHINE, "main  start  thrown IllegalArgumentException#1\n"},
};
K_CASES(cases, "core context");

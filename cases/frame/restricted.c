/* A restricted frame, whose receiver is @RestrictsSuspension, accepts only the empty context. */
#include "shared.h"

static const k_function_spec restricted_inner = {.body = logging_inner, .restricted = true};

static k_result outer(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_invoke(&restricted_inner, NULL, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("outer", in.handle);
    return in;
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
    {"frame/restricted/runs-in-the-empty-context", "FRAME-10", "context", with_empty_context,
     K_WITH(KCTS_STATE_MACHINE),
     "main  start       suspended\n"
     "main  context     empty\n"
     "main  inner       1\n"
     "main  outer       1\n"
     "main  completion  value 1\n"},
    {"frame/restricted/reference-runs-in-the-empty-context", "FRAME-10", "context",
     with_empty_context, K_WITH(KCTS_REFERENCE),
     "main  start       suspended\n"
     "main  context     empty\n"
     "main  inner       1\n"
     "main  outer       1\n"
     "main  completion  value 1\n"},
    {"frame/restricted/start-refuses-a-context", "INTERCEPT-12", "context", with_an_element,
     K_WITH(KCTS_STATE_MACHINE), "main  start  thrown IllegalArgumentException#1\n"},
};
K_CASES(cases);

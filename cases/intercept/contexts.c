/* The interceptor is found by its key, whatever else the context holds. */
#include "shared.h"

static k_result suspends_once(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(intercept_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return k_return(k_string("done"));
}

static void run_in(k_ref context) {
    intercept_start(k_function(suspends_once), context);
    k_resume(k_unpark(), k_int(7));
}

static void among_elements(void) {
    run_in(k_plus(k_plus(k_element("a", k_key()), intercept_logging()), k_element("b", k_key())));
}

static void removed(void) {
    run_in(k_minus_key(k_plus(intercept_logging(), k_element("a", k_key())), k_interceptor_key()));
}

static void of_wrapper(void) {
    k_ref key = k_key();
    intercept_start(k_function(suspends_once), k_plus(k_element("a", key), intercept_logging()));
    k_log_value("element", k_get(k_context_of(k_unpark()), key));
}

static const k_case cases[] = {
    {"intercept/context/found-among-other-elements", "INTERCEPT-1 INTERCEPT-7",
     "context interception", among_elements, NULL,
     "main  intercept   object#1\n"
     "main  start       suspended\n"
     "main  wrapper     value 7\n"
     "main  resumed     7\n"
     "main  release     object#1  ~INTERCEPT-17 later 1\n"
     "main  completion  value \"done\"\n"},
    {"intercept/context/other-elements-do-not-intercept", "INTERCEPT-2", "context interception",
     removed, NULL,
     "main  start       suspended\n"
     "main  resumed     7\n"
     "main  completion  value \"done\"\n"},
    {"intercept/context/reaches-the-wrapper", "CONTEXT-10 INTERCEPT-1", "context interception",
     of_wrapper, NULL,
     "main  intercept  object#1\n"
     "main  start      suspended\n"
     "main  element    a\n"},
};
K_CASES(cases);

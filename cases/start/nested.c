/* A start inside a raw block, with the running frame as its completion, acts as a plain call. */
#include "shared.h"

static k_result start_inner(k_ref continuation) {
    return k_start_unintercepted_or_return(k_lookup("inner"), NULL, continuation);
}

static k_result outer(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(start_inner, f->self));
    k_log_result("outer", in);
    return k_return_unit();
}

static void start_outer(k_ref inner) {
    k_named("inner", inner);
    k_log_result("start",
                 k_start_unintercepted_or_return(k_function(outer), NULL, k_completion(NULL)));
}

static void every_ending(void) {
    start_with_every_ending(start_outer);
}

static const char expected[] =
    "main  block\n"
    "main  outer       value 1\n"
    "main  start       value unit\n"
    "main  block\n"
    "main  outer       thrown early\n"
    "main  start       value unit\n"
    "main  block\n"
    "main  start       suspended\n"
    "main  outer       value 2\n"
    "main  completion  value unit\n"
    "main  block\n"
    "main  start       suspended\n"
    "main  outer       thrown late\n"
    "main  completion  value unit\n";

static const k_case cases[] = {
    {"start/or-return/lambda/under-a-running-frame", "START-6", "core", every_ending,
     K_WITH(LAMBDA), expected},
    {"start/or-return/reference/under-a-running-frame", "START-6", "core", every_ending,
     K_WITH(REFERENCE), expected},
};
K_CASES(cases);

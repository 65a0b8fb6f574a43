/* A generator's frame holds its scope and the scope its frame, yet the iterator's end frees them.
 */
#include "shared.h"

static k_ref generator(k_body *block) {
    return k_iterator(k_function(block, .arity = 1, .restricted = true));
}

static k_result yields_payload(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_yield_value(k_argument(f, 0), lifetime_payload(), f->self));
    k_log("resumed");
    return k_parameter() ? k_throw(k_error("boom")) : in;
}

static void never_started(void) {
    lifetime_hold_only(generator(yields_payload));
    lifetime_hold_only(NULL);
}

static void abandoned(void) {
    k_ref iterator = generator(yields_payload);
    k_log_result("has-next", k_has_next(iterator));
    lifetime_hold_only(iterator);
    lifetime_hold_only(NULL);
}

static void run_to_end(void) {
    k_ref iterator = generator(yields_payload);
    k_must(k_next(iterator));
    iterator = lifetime_hold_only(iterator);
    k_log_result("has-next", k_has_next(iterator));
    lifetime_hold_only(iterator);
}

static k_result yields_all(k_frame *f, k_result in) {
    k_ref scope = k_argument(f, 0);
    K_SUSPEND_ONCE(k_yield_all_sequence(
        scope, k_sequence(k_function(yields_payload, .arity = 1, .restricted = true)), f->self));
    return in;
}

static void abandoned_in_yield_all(void) {
    k_ref iterator = generator(yields_all);
    k_log_result("has-next", k_has_next(iterator));
    lifetime_hold_only(iterator);
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/generator/never-started", "LIFETIME-8", "sequences destructors", never_started, NULL,
     "main  frames  1  ~INTERCEPT-15 or 0\n"
     "main  frames  0\n"},
    {"lifetime/generator/abandoned-with-its-element", "LIFETIME-8", "sequences destructors",
     abandoned, NULL,
     "main  has-next  value true\n"
     "main  frames    2\n"
     "main  frames    0\n"},
    {"lifetime/generator/abandoned-in-yield-all", "LIFETIME-8", "sequences destructors",
     abandoned_in_yield_all, NULL,
     "main  has-next  value true\n"
     "main  frames    3\n"
     "main  frames    0\n"},
    {"lifetime/generator/freed-when-it-ends", "LIFETIME-2 LIFETIME-8 LIFETIME-9",
     "sequences destructors", run_to_end, K_WITH(false),
     "main  frames    1\n"
     "main  resumed\n"
     "main  has-next  value false\n"
     "main  frames    0\n"},
    {"lifetime/generator/freed-when-it-throws", "LIFETIME-2 LIFETIME-8 LIFETIME-9",
     "sequences destructors", run_to_end, K_WITH(true),
     "main  frames    1\n"
     "main  resumed\n"
     "main  has-next  thrown boom\n"
     "main  frames    0\n"},
};
K_CASES(cases);

/* A coroutine that has been created and not started owns its receiver and its completion. */
#include "shared.h"

static k_ref function(void) {
    return k_function(lifetime_parks, .arity = 1, .kind = (kcts_function_kind)k_parameter());
}

static void never_started(void) {
    k_ref receiver = lifetime_payload();
    lifetime_hold_only(k_must(k_create_coroutine(function(), receiver, lifetime_payload())));
    lifetime_hold_only(NULL);
}

static void started_later(void) {
    k_ref receiver = lifetime_payload();
    k_ref created =
        k_must(k_create_coroutine_unintercepted(function(), receiver, k_completion(NULL)));
    k_ref continuation = lifetime_hold_only(created);
    k_resume(continuation, k_unit());
    continuation = lifetime_hold_only(k_unpark());
    k_resume(continuation, k_int(7));
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/created/lambda-never-started", "LIFETIME-1 LIFETIME-3", "create destructors",
     never_started, K_WITH(KCTS_STATE_MACHINE),
     "main  frames  3  ~INTERCEPT-15 or 2\n"
     "main  frames  0\n"},
    {"lifetime/created/reference-never-started", "LIFETIME-1 LIFETIME-3", "create destructors",
     never_started, K_WITH(KCTS_REFERENCE),
     "main  frames  2\n"
     "main  frames  0\n"},
    {"lifetime/created/reference-started-later", "LIFETIME-1 LIFETIME-2", "create destructors",
     started_later, K_WITH(KCTS_REFERENCE),
     "main  frames      1\n"
     "main  frames      2\n"
     "main  resumed\n"
     "main  completion  value 7\n"
     "main  frames      0\n"},
};
K_CASES(cases);

/* Values and exceptions that a call could take for the marker, or for its own timeout. */
#include "shared.h"

static k_ref given;

static k_result gives(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : k_return(given);
}

static void pass(k_ref value) {
    given = value;
    start_on_clock(limited(k_parameter(), 100, k_scope_block(gives)));
}

static void with_equals(void) {
    pass(k_liar());
    pass(k_touchy());
}

static k_result catches_a_timeout(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_with_timeout(0, acting(give_result), f->self));
    return k_return(in.handle);
}

static void timeout_as_a_value(void) {
    start_on_clock(limited(OR_NULL, 100, k_scope_block(catches_a_timeout)));
}

static k_result fail_with_that_cause(k_result in) {
    return k_throw(k_exception(KCTS_THROWABLE, "error", in.handle));
}

static void timeout_as_a_cause(void) {
    start_on_clock(limited(OR_NULL, 100, waiting(NULL, .after = fail_with_that_cause)));
    k_advance(100);
    k_run_all();
}

static const char gives_both[] =
    "main  set-timeout    100\n"
    "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
    "main  start          value liar\n"
    "main  set-timeout    100\n"
    "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
    "main  start          value touchy\n";

static const k_case cases[] = {
    {"timeout/equals/value-is-returned", "TIMEOUT-1 RESULT-9",
     "dispatchers delay timeouts equality", with_equals, K_WITH(THROWING), gives_both},
    {"timeout/equals/or-null-value-is-returned", "TIMEOUT-1 RESULT-9",
     "dispatchers delay timeouts equality", with_equals, K_WITH(OR_NULL), gives_both},
    {"timeout/own-objects/or-null-returns-a-timeout-as-a-value", "TIMEOUT-1",
     "dispatchers delay timeouts", timeout_as_a_value, NULL,
     "main  set-timeout    100\n"
     "main  clear-timeout  100  ~TIMEOUT-2 optional ~TIMEOUT-2 later\n"
     "main  start          value TimeoutCancellationException#1\n"},
    {"timeout/causes/or-null-throws-a-failure-from-its-timeout", "TIMEOUT-8",
     "cancellable dispatchers delay timeouts", timeout_as_a_cause, NULL,
     "main  set-timeout  100\n"
     "main  start        suspended\n"
     "main  completion   thrown error\n"},
};
K_CASES(cases);

/* What holds for the first value or the first attempt also holds for a later one. */
#include <case.h>

/* The collector throws for each value. */
static void swallows_each_failure(void) {
    const k_step *tries = s_log_ending("emit", k_steps(s_emit(k_int(1))));
    k_ref none = k_flow_of(k_empty_list());
    k_ref forms[] = {k_transform(k_flow_of(k_list(k_int(1), k_int(2))), k_steps(tries)),
                     k_on_start(none, k_steps(tries, tries)),
                     k_on_completion(none, k_steps(tries, tries))};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        k_launch_in(k_on_each(forms[i], k_steps(s_throw("error"))), k_scope_of(NULL));
        k_run_all();
    }
}

static int attempts;
static k_ref early;

static k_result fails_twice(k_frame *f, k_result in) {
    (void)f;
    (void)in;
    return ++attempts <= 2 ? k_throw(early) : k_return_unit();
}

/* The third attempt is the first to emit, and the collector ends it. */
static void end_the_third_attempt(k_code action) {
    early = k_error("early");
    k_ref up = K_GET(flows, on_start(k_flow(k_steps(s_emit(k_int(1)), s_emit(k_int(2)))),
                                     k_function(fails_twice, .arity = 1)));
    k_code agrees = k_steps(s_log_cause("asked", k_it), s_is_same(k_it, early));
    k_ref forms[] = {k_retry(up, 3, agrees), k_retry_when(up, agrees)};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        attempts = 0;
        k_calls("collect", k_steps(s_collect(forms[i], action)));
        k_run_all();
    }
}

static void collector_fails(void) {
    end_the_third_attempt(k_steps(s_throw("error")));
}

static void collector_is_cancelled(void) {
    end_the_third_attempt(k_steps(s_cancel_self()));
}
#define RETRIED(end) "main  asked  early\nmain  asked  early\nmain  collect  " end "\n"

#define NEEDS "context dispatchers jobs builders flows"

static const k_case cases[] = {
    {"flow/later-turns/operators-remember-a-failed-emission", "FLOW-37",
     "context dispatchers jobs flows", swallows_each_failure, NULL,
     "main  emit  thrown error\n"
     "main  emit  thrown IllegalStateException#1\n"
     "main  emit  thrown error\n"
     "main  emit  thrown IllegalStateException#2\n"
     "main  emit  thrown error\n"
     "main  emit  thrown IllegalStateException#3\n"},
    {"flow/later-turns/retry-still-ignores-the-downstream", "FLOW-22", NEEDS, collector_fails, NULL,
     RETRIED("thrown error") RETRIED("thrown error")},
    {"flow/later-turns/retry-still-ignores-the-cancellation", "FLOW-23", NEEDS,
     collector_is_cancelled, NULL, RETRIED("cancelled") RETRIED("cancelled")},
};
K_CASES(cases);

/* onTimeout on the runtime's own timers. */
#include <case.h>

static void waits_without_a_clock(void) {
    k_ref caller = k_job(NULL);
    k_code waits = k_steps(s_select(k_steps(s_on_timeout(INT64_MAX, k_steps(s_log("never"))),
                                            s_on_timeout(5, k_steps(s_value(k_unit()))))));
    int64_t began = k_now();
    k_launch(k_plus(caller, k_unconfined()), KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, waits));
    k_complete(caller);
    k_must(k_run_blocking(NULL, k_function_of(K_IN_SCOPE, k_steps(s_join(caller)))));
    k_log_waited(began, 5);
}

static const k_case cases[] = {
    {"select/timers/waits-without-a-clock", "SELECT-9",
     "context threads dispatchers jobs builders blocking timers select", waits_without_a_clock,
     NULL, "main  waited  true\n"},
};
K_CASES(cases);

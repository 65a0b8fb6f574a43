/* The lazy job that onJoin starts makes clauses ready that were written before it. */
#include <case.h>

static void makes_two_clauses_ready(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_code sends =
        k_steps(s_send(first, k_int(1)), s_send(second, k_int(2)), s_await_cancellation());
    k_ref job = k_launch(k_unconfined(), KCTS_START_LAZY, k_function_of(K_IN_SCOPE, sends));
    k_code gives_it = k_steps(s_value(k_it));
    k_code clauses = k_steps(s_on_receive(first, gives_it), s_on_receive(second, gives_it),
                             s_on_join(job, k_steps(s_value(k_int(3)))));
    k_calls("select", k_steps(s_select(clauses)));
    k_run_all();
    k_log_channel_result("first", k_try_receive(first));
    k_log_channel_result("second", k_try_receive(second));
    k_cancel(job, NULL);
}

static const k_case cases[] = {
    {"select/starting/makes-two-clauses-ready", "SELECT-2 SELECT-4 SELECT-7",
     "context dispatchers jobs builders job-helpers channels select", makes_two_clauses_ready, NULL,
     "main  select  value 1\n"
     "main  first   failed\n"
     "main  second  value 2\n"},
};
K_CASES(cases);

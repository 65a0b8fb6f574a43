/* To WhileSubscribed, one millisecond is a time like any other, and not zero. */
#include <case.h>

/* The parameters are the stop timeout and the replay expiration. */
static void subscriber_leaves(void) {
    k_ref job = k_job(NULL), scope = k_timed_scope_of(job);
    k_ref source = k_flow(k_steps(
        s_finally(k_steps(s_emit(k_int(1)), s_join(k_job(NULL))), k_steps(s_log("stopped")))));
    k_ref state = k_state_in(source, scope,
                             k_while_subscribed(k_parameters()[0], k_parameters()[1]), k_int(0));
    k_ref subscriber = k_launch_in(state, scope);
    k_run_all();
    k_cancel(subscriber, NULL);
    for (int time = 0; time < 2; time++) {
        k_pass_until(time);
        k_log_value("value", k_value(state));
    }
    k_cancel(job, NULL);
    k_run_all();
}

#define NEEDS "context cancellable dispatchers delay jobs flows state-flows sharing"

static const k_case cases[] = {
    {"sharing/shortest/stop-timeout", "SHARING-4 SHARING-5", NEEDS, subscriber_leaves, K_WITH(1, 0),
     "main  time   0\n"
     "main  value  1\n"
     "main  stopped\n"
     "main  time   1\n"
     "main  value  0\n"},
    {"sharing/shortest/replay-expiration", "SHARING-5", NEEDS, subscriber_leaves, K_WITH(0, 1),
     "main  stopped\n"
     "main  time   0\n"
     "main  value  1\n"
     "main  time   1\n"
     "main  value  0\n"},
};
K_CASES(cases);

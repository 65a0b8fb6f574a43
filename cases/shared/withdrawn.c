/* An emit that is cancelled while it makes its offer. */
#include <case.h>

/* The unconfined subscriber may run before the emit has suspended. */
static void by_the_first_subscriber(void) {
    k_ref shared = k_shared_flow(0, 0, KCTS_SUSPEND);
    k_ref job = k_job(NULL), emitter = k_job(NULL), gate = k_job(NULL);
    k_launch_in(k_on_each(shared, k_steps(s_cancel(emitter))), k_plus(job, k_unconfined()));
    k_ref slow = k_on_subscription(shared, k_steps(s_join(gate)));
    k_launch_in(k_on_each(slow, k_steps(s_log_value("got", k_it))), k_scope_of(job));
    k_run_all();
    k_call_in("emit", k_scope_of(emitter), k_steps(s_emit_to(shared, k_int(1))));
    k_run_all();
    k_complete(gate);
    k_run_all();
    k_launch(k_scope_of(job), KCTS_START_DEFAULT,
             k_function_of(K_IN_SCOPE | K_GIVES_UNIT, k_steps(s_emit_to(shared, k_int(2)))));
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"shared/withdrawn/by-the-first-subscriber", "SHARED-8",
     "context dispatchers jobs builders flows shared-flows", by_the_first_subscriber, NULL,
     "main  emit  cancelled\n"
     "main  got   2\n"},
};
K_CASES(cases);

/* The handler of invokeOnClose runs when the producer's outcome is settled, but not yet its state.
 */
#include <case.h>

static k_result name_the_producer(k_ref job) {
    k_named("producer", job);
    return k_return_unit();
}

static k_result cancel_the_parent(k_ref cause) {
    (void)cause;
    k_cancel(k_lookup("parent"), NULL);
    k_log_job_state("closing", k_lookup("producer"));
    return k_return_unit();
}

static void cancellation_comes_too_late(void) {
    k_ref parent = k_named("parent", k_job(NULL));
    k_code block =
        k_steps(s_launch(k_empty_context(), KCTS_START_DEFAULT, k_steps(s_log("child"))));
    k_ref channel = k_must(k_try_produce(k_scope_of(parent), KCTS_RENDEZVOUS, block));
    k_for_each_child(parent, k_lambda(name_the_producer));
    K_DO(channels, invoke_on_close(channel, k_lambda(cancel_the_parent)));
    k_run_all();
    k_log_job_state("after", k_lookup("producer"));
}

static const k_case cases[] = {
    {"produce/settled/cancellation-comes-too-late", "PRODUCE-16",
     "context dispatchers jobs builders channels produce", cancellation_comes_too_late, NULL,
     "main  child\n"
     "main  closing  active\n"
     "main  after    completed\n"},
};
K_CASES(cases);

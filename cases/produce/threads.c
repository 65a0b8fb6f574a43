/* A producer on the runtime's own threads. */
#include <case.h>

static void runs_on_default_without_a_dispatcher(void) {
    k_named("default", k_default_dispatcher());
    k_ref parent = k_job(NULL);
    k_must(k_try_produce(parent, KCTS_RENDEZVOUS, k_steps(s_log_dispatcher("dispatcher"))));
    k_complete(parent);
    k_must(k_run_blocking(NULL, k_function_of(K_IN_SCOPE, k_steps(s_join(parent)))));
}

static const k_case cases[] = {
    {"produce/threads/runs-on-default-without-a-dispatcher", "PRODUCE-11",
     "context interception threads jobs executors blocking produce",
     runs_on_default_without_a_dispatcher, NULL, "runtime  dispatcher  default\n"},
};
K_CASES(cases);

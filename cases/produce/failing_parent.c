/* The parent of a producer fails, where other cases cancel it. */
#include <case.h>

static void during_await_close(void) {
    k_ref parent = k_job(NULL);
    k_code waits = k_steps(s_await_close(k_steps(s_log("cleanup"))));
    k_must(k_try_produce(k_scope_of(parent), 0, k_steps(s_log_ending("await-close", waits))));
    k_run_all();
    (void)k_complete_exceptionally(parent, k_error("error"));
    k_run_all();
}

static const k_case cases[] = {
    {"produce/failing-parent/ends-await-close", "PRODUCE-6",
     "context dispatchers jobs builders produce", during_await_close, NULL,
     "main  cleanup\n"
     "main  await-close  cancelled\n"},
};
K_CASES(cases);

/* A view that has a worker to spare, and a view that adds no limit. */
#include <case.h>

/* So often that a queue which reuses its places goes round many times. */
static void yield_with_a_free_worker(void) {
    k_ref view = k_must(k_try_limited(k_queue_dispatcher("queue"), 2));
    k_call_in("call", view, k_steps(s_repeat(5000, k_steps(s_yield()))));
    k_run_all();
}

static void wider_view(void) {
    k_ref view = k_must(k_try_limited(k_queue_dispatcher("queue"), 2));
    for (int limit = 1; limit <= 3; limit++)
        k_log_bool("same", k_same(k_must(k_try_limited(view, limit)), view));
}

static const k_case cases[] = {
    {"pool/views/yield-with-a-free-worker", "POOL-1", "dispatchers builders parallelism",
     yield_with_a_free_worker, NULL, "main  call  value unit\n"},
    {"pool/views/wider-one-is-the-view-itself", "POOL-15", "dispatchers parallelism", wider_view,
     NULL,
     "main  same  false\n"
     "main  same  true\n"
     "main  same  true\n"},
};
K_CASES(cases);

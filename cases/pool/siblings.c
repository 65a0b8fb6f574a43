/* Three views of one view. A task that runs the queue is still running while the others do. */
#include <case.h>

static int running, most, ended;

static k_result runs_the_queue(k_frame *f, k_result in) {
    (void)f;
    if (k_is_thrown(in))
        return in;
    running++;
    most = running > most ? running : most;
    k_run_all();
    running--;
    ended++;
    return k_return_unit();
}

static void share_the_outer_limit(void) {
    running = most = ended = 0;
    k_ref outer = k_must(k_try_limited(k_queue_dispatcher("queue"), 2));
    for (int i = 0; i < 3; i++)
        (void)k_launch(k_must(k_try_limited(outer, 1)), KCTS_START_DEFAULT,
                       k_scope_block(runs_the_queue));
    k_run_all();
    k_log_bool("within-the-limit", most <= 2);
    k_log_int("ended", ended);
}

static const k_case cases[] = {
    {"pool/siblings/share-the-limit-of-their-view", "POOL-1", "dispatchers builders parallelism",
     share_the_outer_limit, NULL,
     "main  within-the-limit  true\n"
     "main  ended             3\n"},
};
K_CASES(cases);

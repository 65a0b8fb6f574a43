/* Pools of threads. The last task can run only while all those before it are blocked. */
#include <case.h>

static void fixed_pool_has_its_size(void) {
    k_ref pool = k_must(k_try_fixed_pool(3));
    k_must(k_run_blocking(
        NULL, k_function_of(K_IN_SCOPE,
                            k_steps(s_repeat(2, k_steps(s_launch(pool, KCTS_START_DEFAULT,
                                                                 k_steps(s_await_signal("go"))))),
                                    s_launch(pool, KCTS_START_DEFAULT,
                                             k_steps(s_log("third"), s_signal("go")))))));
    k_close(pool);
}

static void fixed_pool_needs_a_thread(void) {
    k_log_outcome("pool", k_try_fixed_pool(0));
}

static void io_has_sixty_four(void) {
    k_must(k_run_blocking(
        NULL, k_function_of(K_IN_SCOPE,
                            k_steps(s_repeat(63, k_steps(s_launch(k_io(), KCTS_START_DEFAULT,
                                                                  k_steps(s_await_signal("go"))))),
                                    s_launch(k_io(), KCTS_START_DEFAULT,
                                             k_steps(s_log("last"), s_signal("go")))))));
}

static void io_does_not_starve_default(void) {
    k_must(k_run_blocking(
        NULL, k_function_of(K_IN_SCOPE,
                            k_steps(s_repeat(64, k_steps(s_launch(k_io(), KCTS_START_DEFAULT,
                                                                  k_steps(s_await_signal("go"))))),
                                    s_launch(k_default_dispatcher(), KCTS_START_DEFAULT,
                                             k_steps(s_log("default"), s_signal("go")))))));
}

static void views_of_io_are_elastic(void) {
    k_ref view = k_must(k_try_limited(k_io(), 70));
    k_must(k_run_blocking(
        NULL, k_function_of(K_IN_SCOPE,
                            k_steps(s_repeat(69, k_steps(s_launch(view, KCTS_START_DEFAULT,
                                                                  k_steps(s_await_signal("go"))))),
                                    s_launch(view, KCTS_START_DEFAULT,
                                             k_steps(s_log("last"), s_signal("go")))))));
}

static void view_of_default_runs_everything(void) {
    k_ref view = k_must(k_try_limited(k_default_dispatcher(), 1));
    k_ref done = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_must(k_run_blocking(
        NULL,
        k_function_of(
            K_IN_SCOPE,
            k_steps(s_repeat(40, k_steps(s_launch(view, KCTS_START_DEFAULT,
                                                  k_steps(s_yield(), s_send(done, k_int(1)))))),
                    s_repeat(40, k_steps(s_receive(done))), s_log("all")))));
}

static void each_dispatcher_needs_a_positive_limit(void) {
    k_log_outcome("negative", k_try_limited(k_queue_dispatcher("queue"), -1));
    k_log_outcome("view", k_try_limited(k_must(k_try_limited(k_queue_dispatcher("queue"), 1)), 0));
    k_log_outcome("default", k_try_limited(k_default_dispatcher(), 0));
    k_log_outcome("io", k_try_limited(k_io(), 0));
}

static const k_case cases[] = {
    {"pool/threads/fixed-pool-has-its-size", "POOL-8",
     "context threads builders executors blocking pools", fixed_pool_has_its_size, NULL,
     "runtime  third\n"},
    {"pool/threads/fixed-pool-needs-a-thread", "POOL-13", "threads pools",
     fixed_pool_needs_a_thread, NULL, "main  pool  thrown IllegalArgumentException#1\n"},
    {"pool/threads/io-has-sixty-four", "POOL-9", "context threads builders blocking pools",
     io_has_sixty_four, NULL, "runtime  last\n"},
    {"pool/threads/io-does-not-starve-default", "POOL-9",
     "context threads builders executors blocking pools", io_does_not_starve_default, NULL,
     "runtime  default\n"},
    {"pool/threads/views-of-io-are-elastic", "POOL-10",
     "context threads builders blocking parallelism pools", views_of_io_are_elastic, NULL,
     "runtime  last\n"},
    {"pool/threads/view-of-default-runs-everything", "POOL-1",
     "context threads dispatchers builders executors blocking parallelism channels",
     view_of_default_runs_everything, NULL, "main  all\n"},
    {"pool/threads/each-dispatcher-needs-a-positive-limit", "POOL-4",
     "threads dispatchers executors parallelism pools", each_dispatcher_needs_a_positive_limit,
     NULL,
     "main  negative  thrown IllegalArgumentException#1\n"
     "main  view      thrown IllegalArgumentException#2\n"
     "main  default   thrown IllegalArgumentException#3\n"
     "main  io        thrown IllegalArgumentException#4\n"},
};
K_CASES(cases);

/*
 * How many tasks run at once. More are launched than may run, and each blocks its thread until the
 * case lets all go. Before that it holds on a little, which only gives a faulty pool time to
 * overrun.
 */
#include <case.h>

#include <stdatomic.h>
#include <unistd.h>

static atomic_int running;
static int awaited;

static k_result blocks(k_frame *f, k_result in) {
    (void)f;
    if (++running == awaited)
        k_signal("full");
    k_await_signal("go");
    return in;
}

/* Each of the dispatchers gets so many tasks. */
static struct {
    k_refs dispatchers;
    int tasks, most;
} plan;

static k_result launches_and_counts(k_frame *f, k_result in) {
    for (size_t i = 0; i < plan.dispatchers.count; i++) {
        k_ref context = k_plus(k_context_of(f->self), plan.dispatchers.items[i]);
        for (int task = 0; task < plan.tasks; task++)
            k_launch(context, KCTS_START_DEFAULT, k_scope_block(blocks));
    }
    k_await_signal("full");
    k_hold_thread(5);
    k_log_bool("within-limit", running <= plan.most);
    k_signal("go");
    return in;
}

/* It hangs unless `least` can run at once. */
static void run_at_once(int least, int most, k_refs dispatchers) {
    running = 0;
    awaited = least;
    plan.dispatchers = dispatchers;
    plan.tasks = most + 2;
    plan.most = most;
    k_must(k_run_blocking(NULL, k_scope_block(launches_and_counts)));
}

static int processors_or(int least) {
    int processors = (int)sysconf(_SC_NPROCESSORS_CONF);
    return processors > least ? processors : least;
}

static k_ref view_of(k_ref dispatcher, int limit) {
    return k_must(k_try_limited(dispatcher, limit));
}

static void fixed_pool(void) {
    k_ref pool = k_must(k_try_fixed_pool(k_parameter()));
    run_at_once(k_parameter(), k_parameter(), k_list(pool));
    k_close(pool);
}

static void views_of_a_fixed_pool(void) {
    k_ref pool = k_must(k_try_fixed_pool(4));
    run_at_once(4, 4, k_list(view_of(pool, 2), view_of(pool, 3), view_of(pool, 1)));
    k_close(pool);
}

static void wide_view_of_default(void) {
    run_at_once(2, processors_or(2), k_list(view_of(k_default_dispatcher(), INT32_MAX)));
}

static void io(void) {
    run_at_once(64, processors_or(64), k_list(k_io()));
}

static void narrow_view_of_io(void) {
    run_at_once(3, 3, k_list(view_of(k_io(), 3)));
}

static void view_of_a_view_of_io(void) {
    run_at_once(2, 2, k_list(view_of(view_of(k_io(), 2), 5)));
}

static void io_beside_its_views(void) {
    run_at_once(64 + 3 + 2, processors_or(64) + 3 + 2,
                k_list(k_io(), view_of(k_io(), 3), view_of(k_io(), 2)));
}

static const char within[] = "main  within-limit  true\n";

#define NEEDS "context threads builders blocking timers "

static const k_case cases[] = {
    {"pool/peaks/fixed-pool-of-one", "POOL-8", NEEDS "executors pools", fixed_pool, K_WITH(1),
     within},
    {"pool/peaks/fixed-pool-of-seventy", "POOL-8", NEEDS "executors pools", fixed_pool, K_WITH(70),
     within},
    {"pool/peaks/views-share-their-pool", "POOL-1 POOL-2", NEEDS "executors parallelism pools",
     views_of_a_fixed_pool, NULL, within},
    {"pool/peaks/view-does-not-widen-default", "POOL-1", NEEDS "executors parallelism",
     wide_view_of_default, NULL, within},
    {"pool/peaks/io-has-a-limit", "POOL-9", NEEDS "pools", io, NULL, within},
    {"pool/peaks/view-of-io-has-a-limit", "POOL-1 POOL-10", NEEDS "parallelism pools",
     narrow_view_of_io, NULL, within},
    {"pool/peaks/view-of-io-is-not-elastic-itself", "POOL-1 POOL-10", NEEDS "parallelism pools",
     view_of_a_view_of_io, NULL, within},
    {"pool/peaks/io-and-its-views-add-up", "POOL-10", NEEDS "parallelism pools",
     io_beside_its_views, NULL, within},
};
K_CASES(cases);

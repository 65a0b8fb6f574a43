/* Dispatchers.Default gets one more blocking task than it may have threads. */
#include "shared.h"

static int limit;
static atomic_int begun, ended;

static void block_until_released(void) {
    if (++begun == 2)
        k_signal("busy");
    k_await_signal("go");
    if (++ended == limit + 1)
        k_signal("done");
}

static void one_task_has_to_wait(void) {
    limit = k_processors() > 2 ? k_processors() : 2;
    begun = ended = 0;
    for (int i = 0; i <= limit; i++)
        start_quietly(k_default_dispatcher(), block_of(block_until_released));
    k_await_signal("busy");
    wait_at_most(20, &begun, limit + 1);
    k_log_bool("one-waits", begun <= limit);
    k_signal("go");
    k_await_signal("done");
}

static const k_case cases[] = {
    {"dispatch/default/has-no-more-threads-than-cores", "DISPATCH-41",
     "create threads executors timers", one_task_has_to_wait, NULL, "main  one-waits  true\n"},
};
K_CASES(cases);

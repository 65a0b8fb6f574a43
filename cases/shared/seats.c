/* The order in which subscribers wake, after some have come and gone. */
#include <case.h>

enum {
    MOST = 6
};

/* A positive parameter is a subscriber that comes, and its negative the same one as it leaves. */
static void come_and_go(void) {
    k_ref shared = k_shared_flow(0, 1, KCTS_SUSPEND), job = k_job(NULL);
    k_ref subscribers[MOST] = {NULL};
    for (const int *step = k_parameters(); *step; step++) {
        if (*step > 0)
            subscribers[*step] = k_launch_in(
                k_on_each(shared, k_steps(s_log_value("woke", k_int(*step)))), k_scope_of(job));
        else
            k_cancel(subscribers[-*step], NULL);
        k_run_all();
    }
    k_try_emit(shared, k_unit());
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

#define NEEDS "context dispatchers jobs flows shared-flows"

static const k_case cases[] = {
    {"shared/seats/two-become-four", "SHARED-15", NEEDS, come_and_go, K_WITH(1, 2, 3, 4, -1, 5),
     "main  woke  5\n"
     "main  woke  2\n"
     "main  woke  3\n"
     "main  woke  4\n"},
    {"shared/seats/search-goes-on-while-one-stays", "SHARED-15", NEEDS, come_and_go,
     K_WITH(1, 2, 3, -1, -2, 4),
     "main  woke  3\n"
     "main  woke  4\n"},
    {"shared/seats/search-starts-anew-when-all-have-left", "SHARED-15", NEEDS, come_and_go,
     K_WITH(1, 2, 3, -1, -2, -3, 4, 5),
     "main  woke  4\n"
     "main  woke  5\n"},
};
K_CASES(cases);

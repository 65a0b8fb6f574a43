/* Which slot a new subscriber takes, as the order of waking shows it. */
#include <case.h>

static k_ref subscribe(k_ref flow, k_ref parent, const char *name) {
    return k_launch(k_scope_of(parent), KCTS_START_UNDISPATCHED,
                    k_function_of(K_IN_SCOPE, k_steps(s_collect(flow, k_steps(s_log(name))))));
}

static void leave(k_ref job) {
    k_cancel(job, NULL);
    k_run_all();
}

static void freed_slot_waits_for_its_turn(void) {
    k_ref flow = k_shared_flow(0, 1, KCTS_SUSPEND), parent = k_job(NULL);
    leave(subscribe(flow, parent, "alone"));
    k_ref first = subscribe(flow, parent, "a");
    subscribe(flow, parent, "b");
    subscribe(flow, parent, "c");
    leave(first);
    subscribe(flow, parent, "d");
    k_try_emit(flow, k_int(1));
    k_run_all();
    leave(parent);
}

static const k_case cases[] = {
    {"shared/slots/freed-one-waits-for-its-turn", "SHARED-15",
     "context dispatchers jobs builders flows shared-flows", freed_slot_waits_for_its_turn, NULL,
     "main  b\n"
     "main  c\n"
     "main  d\n"},
};
K_CASES(cases);

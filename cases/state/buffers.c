/* The smallest buffers that do more after a state flow than it does by itself. */
#include <case.h>

/* The parameters are the size and the policy. The collector is busy while three values come. */
static void slow_collector(void) {
    k_ref state = k_state_flow(k_int(0)), job = k_job(NULL), gate = k_job(NULL);
    k_ref buffered = k_buffer(state, k_parameter(), (kcts_overflow)k_parameters()[1]);
    k_launch_in(k_on_each(buffered, k_steps(s_log_value("got", k_it), s_join(gate))),
                k_scope_of(job));
    k_run_all();
    for (int value = 1; value <= 3; value++) {
        k_must(k_set_value(state, k_int(value)));
        k_run_all();
    }
    k_complete(gate);
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

#define NEEDS "context dispatchers jobs flows channel-flows state-flows"

static const k_case cases[] = {
    {"state/buffers/two-that-drop-the-oldest", "STATE-7 BUFFER-9", NEEDS, slow_collector,
     K_WITH(2, KCTS_DROP_OLDEST),
     "main  got  0\n"
     "main  got  2\n"
     "main  got  3\n"},
    {"state/buffers/one-that-drops-the-latest", "STATE-7 BUFFER-9", NEEDS, slow_collector,
     K_WITH(1, KCTS_DROP_LATEST),
     "main  got  0\n"
     "main  got  1\n"},
};
K_CASES(cases);

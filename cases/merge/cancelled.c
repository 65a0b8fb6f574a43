/* A merged flow that ends with a CancellationException of its own. */
#include <case.h>

static void only_that_flow_ends(void) {
    k_ref stops = k_flow(k_steps(s_rethrow(k_cancellation("stop"))));
    k_ref late = k_flow(k_steps(s_yield(), s_emit(k_int(1))));
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("merge", k_steps(s_collect(k_merge(k_list(stops, late)), logs)));
    k_run_all();
    k_ref flat = k_flat_map_merge(k_flow_of(k_list(stops, stops, late)), 2, k_steps(s_value(k_it)));
    k_calls("flat-map-merge", k_steps(s_collect(flat, logs)));
    k_run_all();
}

static const k_case cases[] = {
    {"merge/cancelled/only-that-flow-ends", "MERGE-13",
     "context dispatchers jobs builders flows merged-flows", only_that_flow_ends, NULL,
     "main  got             1\n"
     "main  merge           value unit\n"
     "main  got             1\n"
     "main  flat-map-merge  value unit\n"},
};
K_CASES(cases);

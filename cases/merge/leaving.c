/* One of several flows is cancelled. */
#include <case.h>

enum {
    DEFAULT_LIMIT = 16
};

static void inner_flows_cancel_themselves(void) {
    k_ref inner = k_flow(k_steps(s_yield(), s_rethrow(k_cancellation("stop"))));
    k_ref flows = k_flow(k_steps(s_repeat(DEFAULT_LIMIT, k_steps(s_emit(inner))),
                                 s_emit(k_flow_of(k_list(k_int(1))))));
    k_ref merged = k_flat_map_merge(flows, DEFAULT_LIMIT, k_steps(s_value(k_it)));
    k_ref job = k_calls("collect", k_steps(s_collect(merged, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log("leave");
    k_cancel(job, NULL);
    k_run_all();
}

static k_result waits_for_its_cause(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(job_helpers, await_cancellation(f->self)));
    k_log_value("its-cause", k_cause(k_original(in.handle)));
    return in;
}

static void second_flow_of_zip(void) {
    k_ref first = k_flow(k_steps(s_yield(), s_throw("error")));
    k_ref second = K_GET(flows, flow(k_function(waits_for_its_cause, .arity = 1)));
    k_calls("collect", k_steps(s_collect(k_zip(first, second, k_steps(s_value(k_it))),
                                         k_steps(s_log("got")))));
    k_run_all();
}

#define NEEDS "context dispatchers jobs builders flows merged-flows"

static const k_case cases[] = {
    {"merge/leaving/inner-flow-frees-its-place", "MERGE-13", NEEDS, inner_flows_cancel_themselves,
     NULL,
     "main  got      1\n"
     "main  collect  value unit\n"
     "main  leave\n"},
    {"merge/leaving/second-flow-of-zip-gets-no-cause", "MERGE-19", NEEDS " exceptions job-helpers",
     second_flow_of_zip, NULL,
     "main  its-cause  null\n"
     "main  collect    thrown error\n"},
};
K_CASES(cases);

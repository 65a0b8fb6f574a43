/* The stop of each operator passes through each other one. The row names the outer one. */
#include <case.h>

enum {
    TAKE = 1,
    TAKE_WHILE,
    FIRST,
    ZIP
};

static void stop(const char *kind, const k_step *inner) {
    k_ref flow = k_flow(k_steps(inner, s_log("went-on")));
    k_code no = k_steps(s_value(k_bool(false)));
    if (k_parameter() == TAKE)
        flow = k_take(flow, 1);
    else if (k_parameter() == TAKE_WHILE)
        flow = k_take_while(flow, no);
    else if (k_parameter() == ZIP)
        flow = k_zip(flow, k_flow_of(k_list(k_int(1))), no);
    k_calls(kind, k_steps(k_parameter() == FIRST ? s_first(flow, NULL) : s_collect(flow, no),
                          s_value(k_unit())));
    k_run_all();
}

static void passes_each_inner_one(void) {
    k_ref source = k_flow(k_steps(s_emit(k_int(1)), s_join(k_job(NULL))));
    k_code emits = k_steps(s_emit(k_it));
    stop("take", s_collect(k_take(source, 2), emits));
    stop("take-while", s_collect(k_take_while(source, k_steps(s_value(k_bool(true)))), emits));
    stop("first", s_first(source, k_steps(s_emit(k_it), s_value(k_bool(false)))));
    stop("zip", s_collect(k_zip(source, source, k_steps(s_value(k_it))), emits));
}

static const char stopped[] =
    "main  take        value unit\n"
    "main  take-while  value unit\n"
    "main  first       value unit\n"
    "main  zip         value unit\n";

#define NEEDS "context dispatchers jobs builders flows merged-flows"

static const k_case cases[] = {
    {"flow/stops/of-take", "FLOW-18", NEEDS, passes_each_inner_one, K_WITH(TAKE), stopped},
    {"flow/stops/of-take-while", "FLOW-18", NEEDS, passes_each_inner_one, K_WITH(TAKE_WHILE),
     stopped},
    {"flow/stops/of-first", "FLOW-18", NEEDS, passes_each_inner_one, K_WITH(FIRST), stopped},
    {"flow/stops/of-zip", "FLOW-18 MERGE-9", NEEDS, passes_each_inner_one, K_WITH(ZIP), stopped},
};
K_CASES(cases);

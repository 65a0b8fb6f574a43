/* How many flows merge and flatMapMerge collect at once, and when they stop. */
#include <case.h>

enum {
    MANY = 150
};

static int begun;

static k_result counts(k_frame *f, k_result in) {
    (void)f;
    (void)in;
    begun++;
    return k_return_unit();
}

static k_refs many_of(k_ref value) {
    static k_ref values[MANY];
    for (int i = 0; i < MANY; i++)
        values[i] = value;
    return (k_refs){values, MANY};
}

/* A flow that counts its start, and ends with the job. */
static k_ref counted_until(k_ref job) {
    return K_GET(flows, on_start(k_flow(k_steps(s_join(job))), k_function(counts, .arity = 1)));
}

static void count_begun(k_ref flow, k_ref job) {
    begun = 0;
    k_calls("collect", k_steps(s_collect(flow, k_steps(s_value(k_unit())))));
    k_run_all();
    k_log_int("at-once", begun);
    k_complete(job);
    k_run_all();
    k_log_int("in-all", begun);
}

static void merge_has_no_limit(void) {
    k_ref job = k_job(NULL);
    count_begun(k_merge(many_of(counted_until(job))), job);
}

static void limit_is_exact(void) {
    static const int limits[] = {1, 17, 70, INT32_MAX};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        k_ref job = k_job(NULL);
        k_ref flows = k_flow_of(many_of(counted_until(job)));
        count_begun(k_flat_map_merge(flows, limits[i], k_steps(s_value(k_it))), job);
    }
}

static void any_end_frees_a_place(void) {
    k_ref job = k_job(NULL);
    k_ref slow = k_flow(k_steps(s_join(job), s_emit(k_int(1))));
    k_ref flows = k_flow_of(k_list(slow, k_flow_of(k_empty_list()), k_flow_of(k_list(k_int(2))),
                                   k_flow_of(k_list(k_int(3)))));
    k_calls("collect", k_steps(s_collect(k_flat_map_merge(flows, 2, k_steps(s_value(k_it))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_complete(job);
    k_run_all();
}

static void transform_is_called_in_turn(void) {
    k_ref numbers = k_flat_map_merge(
        k_flow_of(k_list(k_int(1), k_int(2))), 2,
        k_steps(s_log_value("maps", k_it), s_stall(), s_value(k_flow_of(k_empty_list()))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
    k_log("idle");
    k_proceed();
    k_proceed();
}

/* A flow that never looks at its job. It gives one value, and many more after k_proceed. */
static k_ref heedless_flow(void) {
    k_ref pause = k_on_start(k_flow_of(many_of(k_int(2))),
                             k_steps(s_with_context(k_non_cancellable(), k_steps(s_stall()))));
    k_ref both = k_flat_map_concat(k_flow_of(k_list(k_flow_of(k_list(k_int(1))), pause)),
                                   k_steps(s_value(k_it)));
    return k_on_completion(both, k_steps(s_log_cause("upstream", k_it)));
}

static void stop_at_the_first(const char *kind, k_ref flow) {
    k_calls(kind, k_steps(s_first(flow, NULL)));
    k_run_all();
    k_proceed();
}

static void stop_reaches_a_flow_that_never_checks(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    stop_at_the_first("flat-map-merge",
                      k_flat_map_merge(heedless_flow(), 1000, k_steps(s_value(one))));
    stop_at_the_first("merge", k_merge(k_list(heedless_flow())));
    stop_at_the_first("transform-latest",
                      k_transform_latest(heedless_flow(), k_steps(s_emit(k_it))));
}

static const k_case cases[] = {
    {"merge/concurrency/merge-has-no-limit", "MERGE-1",
     "context dispatchers jobs builders flows merged-flows", merge_has_no_limit, NULL,
     "main  at-once  150\n"
     "main  collect  value unit\n"
     "main  in-all   150\n"},
    {"merge/concurrency/limit-is-exact", "MERGE-3",
     "context dispatchers jobs builders flows merged-flows", limit_is_exact, NULL,
     "main  at-once  1\n"
     "main  collect  value unit\n"
     "main  in-all   150\n"
     "main  at-once  17\n"
     "main  collect  value unit\n"
     "main  in-all   150\n"
     "main  at-once  70\n"
     "main  collect  value unit\n"
     "main  in-all   150\n"
     "main  at-once  150\n"
     "main  collect  value unit\n"
     "main  in-all   150\n"},
    {"merge/concurrency/any-end-frees-a-place", "MERGE-3",
     "context dispatchers jobs builders flows merged-flows", any_end_frees_a_place, NULL,
     "main  got      2\n"
     "main  got      3\n"
     "main  got      1\n"
     "main  collect  value unit\n"},
    {"merge/concurrency/transform-is-called-in-turn", "MERGE-3",
     "context cancellable dispatchers jobs builders flows merged-flows",
     transform_is_called_in_turn, NULL,
     "main  maps     1\n"
     "main  idle\n"
     "main  maps     2\n"
     "main  collect  value unit\n"},
    {"merge/concurrency/stop-reaches-a-flow-that-never-checks", "MERGE-2 MERGE-5",
     "context cancellable dispatchers jobs builders flows merged-flows",
     stop_reaches_a_flow_that_never_checks, NULL,
     "main  upstream          cancelled\n"
     "main  flat-map-merge    value 1\n"
     "main  upstream          cancelled\n"
     "main  merge             value 1\n"
     "main  upstream          cancelled\n"
     "main  transform-latest  value 1\n"},
};
K_CASES(cases);

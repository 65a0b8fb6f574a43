/* Values that are equal, but not the same, on each way into and out of a state flow. */
#include <case.h>

static void each_way_keeps_the_old(void) {
    k_ref state = k_state_flow(k_named("first", k_liar()));
    k_ref collector =
        k_launch_in(k_on_each(state, k_steps(s_log_value("got", k_it))), k_scope_of(NULL));
    k_run_all();
    k_log_value("try", k_try_emit(state, k_liar()));
    k_calls("emit", k_steps(s_emit_to(state, k_liar())));
    k_must(k_update(state, k_steps(s_log_value("sees", k_it), s_value(k_liar()))));
    k_run_all();
    k_log_value("value", k_value(state));
    k_cancel(collector, NULL);
    k_run_all();
}

static k_result answers(void *answer, const k_ref *arguments) {
    (void)arguments;
    return k_return(k_bool(*(bool *)answer));
}

/* `equals` is not told the other value. So the case sets what it answers: true to the other of its
 * two objects, and false to a number. */
static k_ref answering(const char *name, bool *answer) {
    return k_named(name, K_GET(equality, object_new(k_lambda_with(answers, answer))));
}

static void collector_skips_an_equal_value(void) {
    bool *first = k_allocate(sizeof *first), *second = k_allocate(sizeof *second);
    k_ref state = k_state_flow(answering("first", first));
    k_ref collector =
        k_calls("collect", k_steps(s_collect(state, k_steps(s_log_value("got", k_it), s_stall()))));
    k_run_all();
    k_must(k_set_value(state, k_int(1)));
    *first = true;
    k_must(k_set_value(state, answering("second", second)));
    *second = true;
    k_proceed();
    k_log_value("value", k_value(state));
    k_cancel(collector, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"state/equality/each-way-keeps-the-old", "STATE-3 STATE-5",
     "context dispatchers jobs builders equality flows shared-flows state-flows",
     each_way_keeps_the_old, NULL,
     "main  got    first\n"
     "main  try    true\n"
     "main  emit   value unit\n"
     "main  sees   first\n"
     "main  value  first\n"},
    {"state/equality/collector-skips-an-equal-value", "STATE-3",
     "context cancellable dispatchers jobs builders equality flows state-flows",
     collector_skips_an_equal_value, NULL,
     "main  got      first\n"
     "main  value    second\n"
     "main  collect  cancelled\n"},
};
K_CASES(cases);

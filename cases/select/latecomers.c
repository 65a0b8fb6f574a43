/* The deferred of a second clause ends after that of the first, but before the select has run. */
#include <case.h>

static void end_both(k_result first_outcome, k_result second_outcome) {
    k_ref first = k_deferred(NULL), second = k_deferred(NULL);
    k_calls("select", k_steps(s_select(k_steps(s_on_await(first, k_steps(s_value(k_it))),
                                               s_on_await(second, k_steps(s_log("wrong")))))));
    k_complete_with(first, first_outcome);
    k_complete_with(second, second_outcome);
    k_run_all();
}

static void second_outcome_changes_nothing(void) {
    end_both(k_return(k_int(1)), k_return(k_int(2)));
    end_both(k_return(k_int(1)), k_throw(k_error("late")));
    end_both(k_throw(k_error("early")), k_return(k_int(2)));
    end_both(k_throw(k_error("first")), k_throw(k_error("second")));
}

static const k_case cases[] = {
    {"select/latecomers/second-outcome-changes-nothing", "SELECT-2 SELECT-8",
     "context dispatchers jobs deferred builders select", second_outcome_changes_nothing, NULL,
     "main  select  value 1\n"
     "main  select  value 1\n"
     "main  select  thrown early\n"
     "main  select  thrown first\n"},
};
K_CASES(cases);

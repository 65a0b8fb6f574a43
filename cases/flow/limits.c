/* take, takeWhile and first at their boundaries. */
#include <case.h>

static void negative_count_is_refused(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_log_outcome("take", k_try_take(one, -1));
    k_log_outcome("retry", k_try_retry(one, -1, k_steps(s_value(k_bool(true)))));
}

static void take_while_refuses_the_first_or_none(void) {
    k_ref numbers = k_flow_of(k_list(k_int(1), k_int(2)));
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("first",
            k_steps(s_collect(k_take_while(numbers, k_steps(s_differs(k_it, k_int(1)))), logs)));
    k_calls("none",
            k_steps(s_collect(k_take_while(numbers, k_steps(s_value(k_bool(true)))), logs)));
}

static void first_tells_null_from_nothing(void) {
    k_ref empty = k_flow_of(k_empty_list());
    k_calls("empty", k_steps(s_first(empty, NULL)));
    k_calls("null",
            k_steps(s_first(k_flow_of(k_list(k_int(1), NULL)), k_steps(s_is_same(k_it, NULL)))));
    k_calls("fails", k_steps(s_first(k_flow(k_steps(s_throw("error"))), NULL)));
    k_calls("cancelled",
            k_steps(s_first(k_flow(k_steps(s_rethrow(k_cancellation("stop")))), NULL)));
}

static void foreign_cancellation_is_no_stop(void) {
    k_code throws = k_steps(s_rethrow(k_cancellation("stop")));
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_ref cancels = k_flow(throws);
    k_code accepts = k_steps(s_value(k_bool(true)));
    k_calls("take", k_steps(s_collect(k_take(cancels, 1), accepts)));
    k_calls("take-last", k_steps(s_collect(k_take(one, 1), throws)));
    k_calls("while", k_steps(s_collect(k_take_while(cancels, accepts), accepts)));
    k_ref goes_on =
        k_on_completion(k_take_while(one, accepts), k_steps(s_log_cause("cause", k_it)));
    k_calls("outer", k_steps(s_first(goes_on, NULL)));
}

static const k_case cases[] = {
    {"flow/limits/negative-count-is-refused", "FLOW-15 FLOW-24", "flows", negative_count_is_refused,
     NULL,
     "main  take   thrown IllegalArgumentException#1\n"
     "main  retry  thrown IllegalArgumentException#2\n"},
    {"flow/limits/take-while-refuses-the-first-or-none", "FLOW-16",
     "context dispatchers jobs builders flows", take_while_refuses_the_first_or_none, NULL,
     "main  first  value unit\n"
     "main  got    1\n"
     "main  got    2\n"
     "main  none   value unit\n"},
    {"flow/limits/first-tells-null-from-nothing", "FLOW-17",
     "context dispatchers jobs builders flows", first_tells_null_from_nothing, NULL,
     "main  empty      thrown NoSuchElementException#1\n"
     "main  null       value null\n"
     "main  fails      thrown error\n"
     "main  cancelled  cancelled\n"},
    {"flow/limits/foreign-cancellation-is-no-stop", "FLOW-18 FLOW-3",
     "context dispatchers jobs builders flows", foreign_cancellation_is_no_stop, NULL,
     "main  take       cancelled\n"
     "main  take-last  cancelled\n"
     "main  while      cancelled\n"
     "main  cause      cancelled\n"
     "main  outer      value 1\n"},
};
K_CASES(cases);

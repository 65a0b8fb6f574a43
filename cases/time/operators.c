/* debounce, sample and timeout, on the case's clock. */
#include <case.h>

/* A legal runtime may still have a timer to wait for. */
static void pass_the_rest(void) {
    k_advance(10);
    k_run_all();
}

static void debounce_waits_for_quiet(void) {
    k_ref numbers = k_debounce(k_flow(k_steps(s_emit(k_int(1)), s_delay(9), s_emit(k_int(2)),
                                              s_delay(20), s_emit(k_int(3)), s_delay(20))),
                               10);
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_pass_until(18);
    k_pass_until(19);
    k_pass_until(38);
    k_pass_until(39);
    k_pass_until(49);
}

static void debounce_gives_the_last_at_once(void) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(
                  k_debounce(k_flow(k_steps(s_emit(k_int(1)), s_delay(2), s_emit(NULL))), 10),
                  k_steps(s_log_value("got", k_it)))));
    k_pass_until(2);
    pass_the_rest();
}

static void debounce_drops_a_value_before_a_failure(void) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(
                  k_debounce(k_flow(k_steps(s_emit(k_int(1)), s_delay(2), s_throw("error"))), 10),
                  k_steps(s_log_value("got", k_it)))));
    k_pass_until(12);
}

static void debounce_stops_its_upstream(void) {
    k_ref numbers = k_debounce(
        k_flow(k_steps(s_finally(k_steps(s_delay(1), s_emit(k_int(1)), s_await_cancellation()),
                                 k_steps(s_log("cleanup"))))),
        10);
    k_call_in("first", k_timed_scope_of(NULL), k_steps(s_first(numbers, NULL)));
    k_pass_until(11);
    k_ref collector = k_call_in("collect", k_timed_scope_of(NULL),
                                k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_pass_until(15);
    k_cancel(collector, NULL);
    k_pass_until(30);
}

static void no_time_is_refused(void) {
    k_log_outcome("debounce", k_try_debounce(k_flow_of(k_list(k_int(1))), -1));
    k_log_outcome("sample", k_try_sample(k_flow_of(k_list(k_int(1))), 0));
    k_calls("zero", k_steps(s_collect(k_debounce(k_flow_of(k_list(k_int(1), k_int(2))), 0),
                                      k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void sample_gives_the_latest(void) {
    k_ref numbers = k_sample(k_flow(k_steps(s_emit(k_int(1)), s_delay(5), s_emit(k_int(2)),
                                            s_delay(20), s_emit(k_int(3)), s_delay(8))),
                             10);
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_pass_until(9);
    k_pass_until(10);
    k_pass_until(29);
    k_pass_until(30);
    k_pass_until(33);
    pass_the_rest();
}

static void sample_drops_the_last_window(void) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(k_sample(k_flow(k_steps(s_emit(k_int(1)), s_delay(5))), 10),
                                k_steps(s_log_value("got", k_it)))));
    k_pass_until(20);
}

static void sample_ends_as_one(void) {
    k_call_in("fails", k_timed_scope_of(NULL),
              k_steps(s_collect(
                  k_sample(k_flow(k_steps(s_emit(k_int(1)), s_delay(5), s_throw("error"))), 10),
                  k_steps(s_log_value("got", k_it)))));
    k_pass_until(10);
    k_call_in(
        "first", k_timed_scope_of(NULL),
        k_steps(s_first(
            k_sample(k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1)), s_await_cancellation()),
                                              k_steps(s_log("cleanup"))))),
                     10),
            NULL)));
    k_pass_until(30);
}

static void timeout_starts_anew_with_each_value(void) {
    k_ref numbers = k_flow(k_steps(s_finally(
        k_steps(s_delay(9), s_emit(k_int(1)), s_delay(9), s_emit(k_int(2)), s_await_cancellation()),
        k_steps(s_log("cleanup")))));
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flow_timeout(numbers, 10), k_steps(s_log_value("got", k_it)))));
    k_pass_until(27);
    k_pass_until(28);
}

static void timeout_ignores_a_slow_collector(void) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flow_timeout(k_flow_of(k_list(k_int(1), k_int(2))), 10),
                                k_steps(s_delay(20), s_log_value("got", k_it)))));
    k_pass_until(40);
}

static void timeout_passes_a_close_on(void) {
    k_ref numbers = k_flow_timeout(k_channel_flow(k_steps(s_close(k_this, k_error("cause")))), 10);
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
}

static void timeout_of_zero(void) {
    k_calls("collect", k_steps(s_collect(k_flow_timeout(k_flow_of(k_list(k_int(1))), 0),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void timeout_passes_a_failure_on(void) {
    k_ref stop = k_cancellation("stop");
    k_call_in("fails", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flow_timeout(k_flow(k_steps(s_delay(1), s_throw("error"))), 10),
                                k_steps(s_value(k_unit())))));
    k_pass_until(1);
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("closed", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flow_timeout(k_consume_as_flow(channel), 10),
                                k_steps(s_value(k_unit())))));
    k_must(k_try_close(channel, k_error("cause")));
    k_pass_until(2);
    k_call_in("stops", k_timed_scope_of(NULL),
              k_steps(s_collect(k_flow_timeout(k_flow(k_steps(s_rethrow(stop))), 10),
                                k_steps(s_value(k_unit())))));
    k_pass_until(3);
}

static const k_case cases[] = {
    {"time/operators/debounce-waits-for-quiet", "TIME-1",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_waits_for_quiet, NULL,
     "main  time     18\n"
     "main  got      2\n"
     "main  time     19\n"
     "main  time     38\n"
     "main  got      3\n"
     "main  time     39\n"
     "main  collect  value unit\n"
     "main  time     49\n"},
    {"time/operators/debounce-gives-the-last-at-once", "TIME-2",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_gives_the_last_at_once, NULL,
     "main  got      null\n"
     "main  collect  value unit\n"
     "main  time     2  ~TIME-9 earlier\n"},
    {"time/operators/debounce-drops-a-value-before-a-failure", "TIME-7",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_drops_a_value_before_a_failure, NULL,
     "main  collect  thrown error\n"
     "main  time     12\n"},
    {"time/operators/debounce-stops-its-upstream", "TIME-1",
     "context cancellable dispatchers delay jobs builders job-helpers flows timed-flows",
     debounce_stops_its_upstream, NULL,
     "main  cleanup\n"
     "main  first    value 1\n"
     "main  time     11\n"
     "main  time     15\n"
     "main  cleanup\n"
     "main  collect  cancelled\n"
     "main  time     30\n"},
    {"time/operators/no-time-is-refused", "TIME-8",
     "context dispatchers jobs builders flows timed-flows", no_time_is_refused, NULL,
     "main  debounce  thrown IllegalArgumentException#1\n"
     "main  sample    thrown IllegalArgumentException#2\n"
     "main  got       1\n"
     "main  got       2\n"
     "main  zero      value unit\n"},
    {"time/operators/sample-gives-the-latest", "TIME-3",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     sample_gives_the_latest, NULL,
     "main  time     9\n"
     "main  got      2\n"
     "main  time     10\n"
     "main  time     29\n"
     "main  got      3\n"
     "main  time     30\n"
     "main  collect  value unit\n"
     "main  time     33  ~TIME-9 earlier 1\n"},
    {"time/operators/sample-drops-the-last-window", "TIME-4",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     sample_drops_the_last_window, NULL,
     "main  collect  value unit\n"
     "main  time     20\n"},
    {"time/operators/sample-ends-as-one", "TIME-3",
     "context cancellable dispatchers delay jobs builders job-helpers flows timed-flows",
     sample_ends_as_one, NULL,
     "main  fails    thrown error\n"
     "main  time     10\n"
     "main  cleanup\n"
     "main  first    value 1\n"
     "main  time     30\n"},
    {"time/operators/timeout-starts-anew-with-each-value", "TIME-5",
     "context cancellable dispatchers delay jobs builders job-helpers flows timed-flows",
     timeout_starts_anew_with_each_value, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  time     27\n"
     "main  cleanup\n"
     "main  collect  thrown TimeoutCancellationException#1\n"
     "main  time     28\n"},
    {"time/operators/timeout-ignores-a-slow-collector", "TIME-6",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     timeout_ignores_a_slow_collector, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  collect  value unit\n"
     "main  time     40\n"},
    {"time/operators/timeout-passes-a-close-on", "TIME-5",
     "context dispatchers delay jobs builders channels flows channel-flows timed-flows",
     timeout_passes_a_close_on, NULL, "main  collect  thrown cause\n"},
    {"time/operators/timeout-of-zero", "TIME-5",
     "context dispatchers jobs builders flows timed-flows", timeout_of_zero, NULL,
     "main  collect  thrown TimeoutCancellationException#1\n"},
    {"time/operators/timeout-passes-a-failure-on", "TIME-5",
     "context cancellable dispatchers delay jobs builders channels flows channel-flows timed-flows",
     timeout_passes_a_failure_on, NULL,
     "main  fails   thrown error\n"
     "main  time    1\n"
     "main  closed  thrown cause\n"
     "main  time    2\n"
     "main  stops   cancelled\n"
     "main  time    3\n"},
};
K_CASES(cases);

/* debounce, sample and timeout on longer flows, and with a collector that takes time. */
#include <case.h>

/* Collects to the end, and gives the collector this much time for each value. */
static void collect_taking(int milliseconds, k_ref flow) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(flow, k_steps(s_log_value("got", k_it), s_delay(milliseconds)))));
    k_pass_until(200);
}

/* Each value, and then a pause. */
static k_ref paced(int milliseconds, k_refs values) {
    return k_transform(k_flow_of(values), k_steps(s_emit(k_it), s_delay(milliseconds)));
}

static void debounce_is_silent_while_values_come(void) {
    k_ref one = k_int(1);
    collect_taking(0, k_debounce(paced(9, k_list(one, one, one, NULL, k_int(2), k_int(3))), 10));
}

static void debounce_passes_each_slow_value(void) {
    collect_taking(0, k_debounce(paced(3, k_list(k_int(1), k_int(1), NULL, k_int(2))), 1));
}

static void debounce_keeps_the_last_for_a_busy_collector(void) {
    k_ref numbers =
        k_flow(k_steps(s_emit(k_int(1)), s_delay(15), s_emit(k_int(2)), s_emit(k_int(3))));
    collect_taking(50, k_debounce(numbers, 10));
}

static void empty_flow_stays_empty(void) {
    k_ref empty = k_flow(k_steps(s_delay(15)));
    collect_taking(0, k_flow_timeout(k_sample(k_debounce(empty, 10), 10), 100));
}

static void sample_keeps_its_period(void) {
    k_ref skipped = k_int(0);
    k_refs values = k_list(skipped, k_int(1), skipped, k_int(1), skipped, NULL, skipped, k_int(2),
                           skipped, k_int(3));
    collect_taking(3, k_sample(paced(11, values), 20));
}

static void timeout_covers_the_first_value(void) {
    k_ref silent = k_flow_timeout(k_flow(k_steps(s_await_cancellation())), 10);
    k_pass_until(5);
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(silent, k_steps(s_value(k_unit())))));
    k_pass_until(14);
    k_pass_until(15);
}

static void negative_timeout_is_over_at_once(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_code logs = k_steps(s_log_value("got", k_it));
    k_calls("negative", k_steps(s_collect(k_flow_timeout(k_receive_as_flow(channel), -1), logs)));
    k_run_all();
    k_calls("zero", k_steps(s_collect(k_flow_timeout(k_receive_as_flow(channel), 0), logs)));
    k_run_all();
}

static void no_time_beats_what_is_ready(void) {
    k_ref ready[] = {k_flow_of(k_list(k_int(1))), k_flow_of(k_empty_list())};
    for (int i = 0; i < 4; i++) {
        k_ref flow = k_flow_timeout(k_flow_on(ready[i % 2], k_unconfined()), i < 2 ? 0 : -1);
        k_calls("collect", k_steps(s_collect(flow, k_steps(s_log_value("got", k_it)))));
        k_run_all();
    }
}

static void timeout_after_a_slow_collector_is_caught(void) {
    k_ref numbers = k_flow(
        k_steps(s_collect(paced(9, k_list(k_int(1), k_int(2), k_int(3))), k_steps(s_emit(k_it))),
                s_delay(100), s_emit(k_int(4))));
    collect_taking(30, k_catch(k_flow_timeout(numbers, 10),
                               k_steps(s_log_cause("caught", k_it), s_emit(k_int(-1)))));
}

static const k_case cases[] = {
    {"time/streams/debounce-is-silent-while-values-come", "TIME-1",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_is_silent_while_values_come, NULL,
     "main  got      3\n"
     "main  collect  value unit\n"
     "main  time     200\n"},
    {"time/streams/debounce-passes-each-slow-value", "TIME-1",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_passes_each_slow_value, NULL,
     "main  got      1\n"
     "main  got      1\n"
     "main  got      null\n"
     "main  got      2\n"
     "main  collect  value unit\n"
     "main  time     200\n"},
    {"time/streams/debounce-keeps-the-last-for-a-busy-collector", "TIME-1 TIME-2",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     debounce_keeps_the_last_for_a_busy_collector, NULL,
     "main  got      1\n"
     "main  got      3\n"
     "main  collect  value unit\n"
     "main  time     200\n"},
    {"time/streams/empty-flow-stays-empty", "TIME-2 TIME-3 TIME-5",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     empty_flow_stays_empty, NULL,
     "main  collect  value unit\n"
     "main  time     200\n"},
    {"time/streams/sample-keeps-its-period", "TIME-3 TIME-4",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     sample_keeps_its_period, NULL,
     "main  got      1\n"
     "main  got      1\n"
     "main  got      null\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  collect  value unit\n"
     "main  time     200\n"},
    {"time/streams/timeout-covers-the-first-value", "TIME-5",
     "context dispatchers delay jobs builders job-helpers flows timed-flows",
     timeout_covers_the_first_value, NULL,
     "main  time     5\n"
     "main  time     14\n"
     "main  collect  thrown TimeoutCancellationException#1\n"
     "main  time     15\n"},
    {"time/streams/negative-timeout-is-over-at-once", "TIME-5",
     "context dispatchers jobs builders channels flows channel-flows timed-flows",
     negative_timeout_is_over_at_once, NULL,
     "main  negative  thrown TimeoutCancellationException#1\n"
     "main  zero      thrown TimeoutCancellationException#2\n"},
    {"time/streams/no-time-beats-what-is-ready", "TIME-5",
     "context dispatchers jobs builders flows channel-flows timed-flows",
     no_time_beats_what_is_ready, NULL,
     "main  collect  thrown TimeoutCancellationException#1\n"
     "main  collect  thrown TimeoutCancellationException#2\n"
     "main  collect  thrown TimeoutCancellationException#3\n"
     "main  collect  thrown TimeoutCancellationException#4\n"},
    {"time/streams/timeout-after-a-slow-collector-is-caught", "TIME-6 TIME-5 FLOW-23",
     "context cancellable dispatchers delay jobs builders flows timed-flows",
     timeout_after_a_slow_collector_is_caught, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  caught   TimeoutCancellationException#1\n"
     "main  got      -1\n"
     "main  collect  value unit\n"
     "main  time     200\n"},
};
K_CASES(cases);

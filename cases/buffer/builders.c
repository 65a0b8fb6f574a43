/* channelFlow and callbackFlow. */
#include <case.h>

static void children_may_send(void) {
    k_ref other = k_queue_dispatcher("other");
    k_ref numbers = k_channel_flow(
        k_steps(s_launch(other, KCTS_START_DEFAULT, k_steps(s_stall(), s_send(k_this, k_int(2)))),
                s_send(k_this, k_int(1))));
    k_calls("collect",
            k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it), s_log_dispatcher("on")))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void failure_of_a_child(void) {
    k_ref numbers = k_channel_flow(
        k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_stall(), s_throw("error"))),
                s_finally(k_steps(s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
}

static void close_with_a_cause(void) {
    k_calls("collect", k_steps(s_collect(k_channel_flow(k_steps(s_send(k_this, k_int(1)),
                                                                s_close(k_this, k_error("cause")))),
                                         k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void collector_ends_the_producer(void) {
    k_ref numbers = k_channel_flow(k_steps(s_finally(
        k_steps(s_send(k_this, k_int(1)), s_await_cancellation()),
        k_steps(s_with_context(k_non_cancellable(), k_steps(s_stall())), s_log("cleaned")))));
    k_calls("fails", k_steps(s_collect(numbers, k_steps(s_throw("error")))));
    k_run_all();
    k_proceed();
    k_calls("stops", k_steps(s_first(numbers, NULL)));
    k_run_all();
    k_proceed();
    k_ref collector = k_calls("waits", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
    k_proceed();
}

static void holds_sixty_four(void) {
    k_ref numbers = k_channel_flow(k_steps(s_send(k_this, k_int(0)), s_stall(),
                                           s_repeat(64, k_steps(s_send(k_this, k_int(1)))),
                                           s_try_send("full", k_this, k_int(2))));
    k_ref collector =
        k_calls("collect", k_steps(s_collect(numbers, k_steps(s_await_cancellation()))));
    k_run_all();
    k_proceed();
    k_cancel(collector, NULL);
    k_run_all();
}

static void callback_flow_waits_for_the_close(void) {
    k_ref numbers = k_callback_flow(
        k_steps(s_launch(NULL, KCTS_START_DEFAULT,
                         k_steps(s_stall(), s_send(k_this, k_int(1)), s_close(k_this, NULL))),
                s_await_close(k_steps(s_log("cleanup")))));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_value(k_unit())))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void callback_flow_cleans_up_on_a_stop(void) {
    k_calls("first",
            k_steps(s_first(k_callback_flow(k_steps(s_send(k_this, k_int(1)),
                                                    s_await_close(k_steps(s_log("cleanup"))))),
                            NULL)));
    k_run_all();
}

static void callback_flow_must_not_return_open(void) {
    k_calls("open", k_steps(s_collect(k_callback_flow(k_steps(s_value(k_unit()))),
                                      k_steps(s_value(k_unit())))));
    k_run_all();
    k_calls("closed", k_steps(s_collect(k_callback_flow(k_steps(s_close(k_this, NULL))),
                                        k_steps(s_value(k_unit())))));
    k_run_all();
}

static void failure_overtakes_the_buffer(void) {
    k_ref numbers = k_channel_flow(
        k_steps(s_send(k_this, k_int(1)), s_send(k_this, k_int(2)), s_throw("error")));
    k_calls("collect", k_steps(s_collect(numbers, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static void block_runs_although_cancelled(void) {
    k_ref collector = k_calls("collect", k_steps(s_collect(k_channel_flow(k_steps(s_log("block"))),
                                                           k_steps(s_value(k_unit())))));
    k_cancel(collector, NULL);
    k_run_all();
}

static void collect_to_its_end(const char *kind, k_ref flow) {
    k_calls(kind, k_steps(s_collect(flow, k_steps(s_value(k_unit())))));
    k_run_all();
}

static void callback_flow_keeps_its_check(void) {
    k_ref open = k_callback_flow(k_steps(s_value(k_unit())));
    collect_to_its_end("buffer", k_buffer(open, 1, KCTS_SUSPEND));
    collect_to_its_end("flow-on", k_flow_on(open, k_queue_dispatcher("other")));
    collect_to_its_end("with-a-child",
                       k_callback_flow(k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED,
                                                        k_steps(s_await_cancellation())))));
    collect_to_its_end("throws", k_callback_flow(k_steps(s_throw("error"))));
}

static void await_close_cleans_up_on_each_end(void) {
    const k_step *awaits = s_await_close(k_steps(s_log("cleanup")));
    collect_to_its_end("closed",
                       k_callback_flow(k_steps(s_close(k_this, k_error("cause")), awaits)));
    collect_to_its_end("gives-up", k_callback_flow(k_steps(s_cancel_self(), awaits)));
    k_ref collector = k_calls(
        "waits", k_steps(s_collect(k_channel_flow(k_steps(awaits)), k_steps(s_value(k_unit())))));
    k_run_all();
    k_log("idle");
    k_cancel(collector, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"buffer/builders/children-may-send", "BUFFER-1",
     "context interception cancellable dispatchers jobs builders channels flows channel-flows",
     children_may_send, NULL,
     "main  got      1\n"
     "main  on       queue\n"
     "main  idle\n"
     "main  got      2\n"
     "main  on       queue\n"
     "main  collect  value unit\n"},
    {"buffer/builders/failure-of-a-child", "BUFFER-2",
     "context cancellable dispatchers jobs builders job-helpers flows channel-flows",
     failure_of_a_child, NULL,
     "main  cleanup\n"
     "main  collect  thrown error\n"},
    {"buffer/builders/close-with-a-cause", "BUFFER-2",
     "context dispatchers jobs builders channels flows channel-flows", close_with_a_cause, NULL,
     "main  got      1\n"
     "main  collect  thrown cause\n"},
    {"buffer/builders/collector-ends-the-producer", "BUFFER-3",
     "context cancellable dispatchers jobs builders job-helpers channels flows channel-flows",
     collector_ends_the_producer, NULL,
     "main  cleaned\n"
     "main  fails    thrown error\n"
     "main  cleaned\n"
     "main  stops    value 1\n"
     "main  cleaned\n"
     "main  waits    cancelled\n"},
    {"buffer/builders/holds-sixty-four", "BUFFER-21",
     "context cancellable dispatchers jobs builders job-helpers channels flows channel-flows",
     holds_sixty_four, NULL,
     "main  full     failed\n"
     "main  collect  cancelled\n"},
    {"buffer/builders/callback-flow-waits-for-the-close", "BUFFER-4",
     "context cancellable dispatchers jobs builders channels produce flows channel-flows",
     callback_flow_waits_for_the_close, NULL,
     "main  idle\n"
     "main  cleanup\n"
     "main  collect  value unit\n"},
    {"buffer/builders/callback-flow-cleans-up-on-a-stop", "BUFFER-4 BUFFER-3",
     "context dispatchers jobs builders channels produce flows channel-flows",
     callback_flow_cleans_up_on_a_stop, NULL,
     "main  cleanup\n"
     "main  first    value 1\n"},
    {"buffer/builders/callback-flow-must-not-return-open", "BUFFER-4",
     "context dispatchers jobs builders channels flows channel-flows",
     callback_flow_must_not_return_open, NULL,
     "main  open    thrown IllegalStateException#1\n"
     "main  closed  value unit\n"},
    {"buffer/builders/failure-overtakes-the-buffer", "BUFFER-17",
     "context dispatchers jobs builders channels flows channel-flows", failure_overtakes_the_buffer,
     NULL, "main  collect  thrown error\n"},
    {"buffer/builders/block-runs-although-cancelled", "BUFFER-16",
     "context dispatchers jobs builders flows channel-flows", block_runs_although_cancelled, NULL,
     "main  block\n"
     "main  collect  cancelled\n"},
    {"buffer/builders/callback-flow-keeps-its-check", "BUFFER-4 BUFFER-10",
     "context dispatchers jobs builders job-helpers flows channel-flows",
     callback_flow_keeps_its_check, NULL,
     "main  buffer        thrown IllegalStateException#1\n"
     "main  flow-on       thrown IllegalStateException#2\n"
     "main  with-a-child  thrown IllegalStateException#3\n"
     "main  throws        thrown error\n"},
    {"buffer/builders/await-close-cleans-up-on-each-end", "BUFFER-4 BUFFER-2",
     "context dispatchers jobs builders channels produce flows channel-flows",
     await_close_cleans_up_on_each_end, NULL,
     "main  cleanup\n"
     "main  closed    thrown cause\n"
     "main  cleanup\n"
     "main  gives-up  cancelled\n"
     "main  idle\n"
     "main  cleanup\n"
     "main  waits     cancelled\n"},
};
K_CASES(cases);

/* Which clause a select takes, and what it gives. */
#include <case.h>

static void first_ready_clause_wins(void) {
    k_ref empty = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_try_send(second, k_int(2));
    k_try_send(first, k_int(1));
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(empty, k_steps(s_value(k_string("empty")))),
                                     s_on_receive(first, k_steps(s_value(k_it))),
                                     s_on_receive(second, k_steps(s_value(k_string("second"))))))));
    k_log_channel_result("second", k_try_receive(second));
    k_log_channel_result("empty", k_try_send(empty, k_int(3)));
}

static void waits_for_one_clause(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(first, k_steps(s_value(k_string("first")))),
                                     s_on_receive(second, k_steps(s_value(k_it)))))));
    k_run_all();
    k_log_channel_result("second", k_try_send(second, k_int(2)));
    k_log_channel_result("first", k_try_send(first, k_int(1)));
    k_run_all();
}

static void loser_passes_the_element_on(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(s_on_receive(first, k_steps(s_value(k_it))),
                                               s_on_receive(second, k_steps(s_value(k_it)))))));
    k_calls("next", k_steps(s_receive(second)));
    k_try_send(first, k_int(1));
    k_try_send(second, k_int(2));
    k_run_all();
}

static void keeps_its_place_in_the_queue(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it)))))));
    k_calls("next", k_steps(s_receive(channel)));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_try_send(channel, k_int(2));
    k_run_all();
}

static void block_may_suspend_and_throw(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(
                channel, k_steps(s_log_value("got", k_it), s_stall(), s_throw("error")))))));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_proceed();
}

static void losers_leave_before_the_block(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_receive(first, k_steps(s_try_send("inside", second, k_int(2)))),
                          s_on_receive(second, k_steps(s_value(k_it)))))));
    k_try_send(first, k_int(1));
    k_run_all();
}

static void send_gives_the_channel(void) {
    k_ref full = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref roomy = k_named("roomy", k_channel(1, KCTS_SUSPEND));
    k_calls("select",
            k_steps(s_select(k_steps(s_on_send(full, k_int(1), k_steps(s_value(k_string("full")))),
                                     s_on_send(roomy, k_int(2), k_steps(s_value(k_it)))))));
    k_log_channel_result("full", k_try_receive(full));
    k_log_channel_result("roomy", k_try_receive(roomy));
}

static void send_waits_for_room(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_try_send(first, k_int(0));
    k_try_send(second, k_int(0));
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(first, k_int(1), k_steps(s_value(k_string("first")))),
                          s_on_send(second, k_int(2), k_steps(s_value(k_string("second"))))))));
    k_try_receive(second);
    k_try_receive(first);
    k_run_all();
    k_log_channel_result("first", k_try_receive(first));
    k_log_channel_result("second", k_try_receive(second));
}

static void send_never_waits_on_a_conflated_channel(void) {
    k_ref channel = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(channel, k_int(2), k_steps(s_value(k_string("sent"))))))));
    k_log_channel_result("receive", k_try_receive(channel));
}

static void meets_another_select(void) {
    k_ref left = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref right = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("a",
            k_steps(s_select(k_steps(s_on_send(left, k_int(1), k_steps(s_value(k_string("sent")))),
                                     s_on_receive(right, k_steps(s_value(k_it)))))));
    k_calls("b",
            k_steps(s_select(k_steps(s_on_send(right, k_int(2), k_steps(s_value(k_string("sent")))),
                                     s_on_receive(left, k_steps(s_value(k_it)))))));
    k_run_all();
    k_log_channel_result("left", k_try_receive(left));
}

static void lost_sends_are_undelivered(void) {
    k_ref first =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref second =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(first, k_int(1), k_steps(s_value(k_string("first")))),
                          s_on_send(second, k_int(2), k_steps(s_value(k_string("second"))))))));
    k_log_channel_result("receive", k_try_receive(second));
    k_run_all();
    k_must(k_cancel_channel(first, NULL));
    k_must(k_cancel_channel(second, NULL));
}

static void only_tried_sends_are_undelivered(void) {
    k_ref before =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref after =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref ready = k_channel(1, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(before, k_int(1), k_steps(s_value(k_string("before")))),
                          s_on_send(ready, k_int(2), k_steps(s_value(k_string("ready")))),
                          s_on_send(after, k_int(3), k_steps(s_value(k_string("after"))))))));
}

static void closed_channel_fails_it(void) {
    k_ref closed = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref ready = k_channel(1, KCTS_SUSPEND);
    k_must(k_try_close(closed, k_error("cause")));
    k_try_send(ready, k_int(1));
    k_calls("receive",
            k_steps(s_select(k_steps(s_on_receive(closed, k_steps(s_value(k_string("block")))),
                                     s_on_receive(ready, k_steps(s_value(k_it)))))));
    k_run_all();
    k_calls("send", k_steps(s_select(
                        k_steps(s_on_send(closed, k_int(1), k_steps(s_value(k_string("block")))),
                                s_on_receive(ready, k_steps(s_value(k_it)))))));
    k_run_all();
    k_log_channel_result("ready", k_try_receive(ready));
}

static void close_fails_a_waiting_select(void) {
    k_ref closing = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref other = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(other, k_steps(s_value(k_it))),
                                     s_on_receive(closing, k_steps(s_value(k_string("block"))))))));
    k_must(k_try_close(closing, NULL));
    k_run_all();
    k_log_channel_result("other", k_try_send(other, k_int(1)));
}

static void close_spares_a_waiting_send(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(channel, k_int(1), k_steps(s_value(k_string("sent"))))))));
    k_must(k_try_close(channel, NULL));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
    k_run_all();
}

static void cancel_fails_a_waiting_send(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_calls("select", k_steps(s_select(k_steps(
                          s_on_send(channel, k_int(1), k_steps(s_value(k_string("sent"))))))));
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
}

static void catching_clause_takes_the_close(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("select",
            k_steps(s_repeat(3, k_steps(s_select(k_steps(s_on_receive_catching(
                                    channel, k_steps(s_log_channel_result("got", k_it)))))))));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_must(k_try_close(channel, k_error("cause")));
    k_run_all();
}

static void one_source_twice_is_refused(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it))),
                                     s_on_send(channel, k_int(1), k_steps(s_value(k_it)))))));
    k_run_all();
}

static void unbiased_takes_any_ready_clause(void) {
    k_ref first = k_channel(1, KCTS_SUSPEND);
    k_ref second = k_channel(1, KCTS_SUSPEND);
    k_ref empty = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref wins = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_ref losses = k_channel(KCTS_CONFLATED, KCTS_SUSPEND);
    k_calls(
        "select",
        k_steps(s_repeat(
            60, k_steps(s_select_unbiased(k_steps(
                    s_on_receive(empty, k_steps(s_log("wrong"))),
                    s_on_send(first, k_int(1), k_steps(s_receive(first), s_send(wins, k_int(1)))),
                    s_on_send(second, k_int(2),
                              k_steps(s_receive(second), s_send(losses, k_int(2))))))))));
    k_log_channel_result("first", k_try_receive(wins));
    k_log_channel_result("second", k_try_receive(losses));
}

static const k_case cases[] = {
    {"select/choosing/first-ready-clause-wins", "SELECT-1 SELECT-3",
     "context dispatchers jobs builders channels select", first_ready_clause_wins, NULL,
     "main  select  value 1\n"
     "main  second  value 2\n"
     "main  empty   failed\n"},
    {"select/choosing/waits-for-one-clause", "SELECT-2 SELECT-4",
     "context dispatchers jobs builders channels select", waits_for_one_clause, NULL,
     "main  second  value unit\n"
     "main  first   failed\n"
     "main  select  value 2\n"},
    {"select/choosing/loser-passes-the-element-on", "SELECT-4",
     "context dispatchers jobs builders channels select", loser_passes_the_element_on, NULL,
     "main  select  value 1\n"
     "main  next    value 2\n"},
    {"select/choosing/keeps-its-place-in-the-queue", "SELECT-2 CHANNEL-13",
     "context dispatchers jobs builders channels select", keeps_its_place_in_the_queue, NULL,
     "main  select  value 1\n"
     "main  next    value 2\n"},
    {"select/choosing/block-may-suspend-and-throw", "SELECT-1",
     "context cancellable dispatchers jobs builders channels select", block_may_suspend_and_throw,
     NULL,
     "main  got     1\n"
     "main  select  thrown error\n"},
    {"select/choosing/losers-leave-before-the-block", "SELECT-4",
     "context dispatchers jobs builders channels select", losers_leave_before_the_block, NULL,
     "main  inside  failed\n"
     "main  select  value unit\n"},
    {"select/choosing/send-gives-the-channel", "SELECT-6",
     "context dispatchers jobs builders channels select", send_gives_the_channel, NULL,
     "main  select  value roomy\n"
     "main  full    failed\n"
     "main  roomy   value 2\n"},
    {"select/choosing/send-waits-for-room", "SELECT-2 SELECT-4 SELECT-6",
     "context dispatchers jobs builders channels select", send_waits_for_room, NULL,
     "main  select  value \"second\"\n"
     "main  first   failed\n"
     "main  second  value 2\n"},
    {"select/choosing/send-never-waits-on-a-conflated-channel", "SELECT-6",
     "context dispatchers jobs builders channels select", send_never_waits_on_a_conflated_channel,
     NULL,
     "main  select   value \"sent\"\n"
     "main  receive  value 2\n"},
    {"select/choosing/meets-another-select", "SELECT-2 SELECT-4",
     "context dispatchers jobs builders channels select", meets_another_select, NULL,
     "main  b     value \"sent\"\n"
     "main  a     value 2\n"
     "main  left  failed\n"},
    {"select/choosing/lost-sends-are-undelivered", "SELECT-5",
     "context dispatchers jobs builders channels select", lost_sends_are_undelivered, NULL,
     "main  receive      value 2\n"
     "main  undelivered  1  ~SELECT-13 earlier 1\n"
     "main  select       value \"second\"\n"},
    {"select/choosing/only-tried-sends-are-undelivered", "SELECT-13",
     "context dispatchers jobs builders channels select", only_tried_sends_are_undelivered, NULL,
     "main  undelivered  1\n"
     "main  select       value \"ready\"\n"},
    {"select/choosing/closed-channel-fails-it", "SELECT-11",
     "context dispatchers jobs builders channels select", closed_channel_fails_it, NULL,
     "main  receive  thrown cause\n"
     "main  send     thrown cause\n"
     "main  ready    value 1\n"},
    {"select/choosing/close-fails-a-waiting-select", "SELECT-11 SELECT-4",
     "context dispatchers jobs builders channels select", close_fails_a_waiting_select, NULL,
     "main  select  thrown ClosedReceiveChannelException#1\n"
     "main  other   failed\n"},
    {"select/choosing/close-spares-a-waiting-send", "SELECT-6 CHANNEL-18",
     "context dispatchers jobs builders channels select", close_spares_a_waiting_send, NULL,
     "main  receive  value 1\n"
     "main  select   value \"sent\"\n"},
    {"select/choosing/cancel-fails-a-waiting-send", "SELECT-11 CHANNEL-28",
     "context dispatchers jobs builders channels select", cancel_fails_a_waiting_send, NULL,
     "main  undelivered  1\n"
     "main  select       cancelled\n"},
    {"select/choosing/catching-clause-takes-the-close", "SELECT-6",
     "context dispatchers jobs builders channels select", catching_clause_takes_the_close, NULL,
     "main  got     value 1\n"
     "main  got     closed cause\n"
     "main  got     closed cause\n"
     "main  select  value unit\n"},
    {"select/choosing/one-source-twice-is-refused", "SELECT-14",
     "context dispatchers jobs builders channels select", one_source_twice_is_refused, NULL,
     "main  select  thrown IllegalStateException#1\n"},
    {"select/choosing/unbiased-takes-any-ready-clause", "SELECT-15",
     "context dispatchers jobs builders channels select", unbiased_takes_any_ready_clause, NULL,
     "main  select  value unit\n"
     "main  first   value 1\n"
     "main  second  value 2\n"},
};
K_CASES(cases);

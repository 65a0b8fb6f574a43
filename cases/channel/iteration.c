/* The iterator of a channel, and consumeEach. */
#include <case.h>

static void ends_with_the_close(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_calls("has-next", k_steps(s_has_next(iterator)));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_log_ending("next", k_channel_next(iterator));
    k_calls("has-next", k_steps(s_has_next(iterator)));
    k_must(k_try_close(channel, NULL));
    k_run_all();
    k_log_ending("next", k_channel_next(iterator));
}

static void throws_the_cause(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_try_send(channel, k_int(1));
    k_must(k_try_close(channel, k_error("cause")));
    k_calls("has-next", k_steps(s_has_next(iterator)));
    k_log_ending("next", k_channel_next(iterator));
    k_calls("has-next", k_steps(s_has_next(iterator)));
    k_run_all();
}

static void wakes_with_the_cause(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_calls("has-next", k_steps(s_has_next(iterator)));
    k_must(k_try_close(channel, k_error("cause")));
    k_run_all();
}

static void has_next_takes_one_element(void) {
    k_ref channel = k_channel(3, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_try_send(channel, k_int(3));
    k_calls("has-next", k_steps(s_has_next(iterator), s_has_next(iterator)));
    k_log_channel_result("other", k_try_receive(channel));
    k_log_ending("next", k_channel_next(iterator));
}

static void next_needs_has_next(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_calls("has-next", k_steps(s_has_next(iterator)));
    for (int i = 0; i < 2; i++)
        k_log_ending("next", k_channel_next(iterator));
}

static void consume_each_to_the_end(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_calls("consume", k_steps(s_consume_each(channel, k_steps(s_log_value("got", k_it)))));
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_must(k_try_close(channel, NULL));
    k_run_all();
}

static void consume_each_cancels_on_failure(void) {
    k_ref channel = k_channel_with(2, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    k_calls("consume", k_steps(s_consume_each(channel, k_steps(s_throw("error")))));
    k_log_channel_result("send", k_try_send(channel, k_int(3)));
}

static void consume_each_cancels_when_cancelled(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref consumer =
        k_calls("consume", k_steps(s_consume_each(channel, k_steps(s_log_value("got", k_it)))));
    k_cancel(consumer, NULL);
    k_run_all();
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
}

static void each_iterator_has_its_own_element(void) {
    k_ref channel = k_channel(3, KCTS_SUSPEND);
    for (int i = 1; i <= 3; i++)
        k_try_send(channel, k_int(i));
    k_ref first = k_channel_iterator(channel);
    k_ref second = k_channel_iterator(channel);
    k_calls("has-next", k_steps(s_has_next(second), s_has_next(first)));
    k_log_ending("first", k_channel_next(first));
    k_log_ending("second", k_channel_next(second));
    k_log_channel_result("left", k_try_receive(channel));
}

static void consume_each_waits_for_its_action(void) {
    k_ref channel = k_channel_with(3, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    for (int i = 1; i <= 3; i++)
        k_try_send(channel, k_int(i));
    k_code action = k_steps(s_log_value("got", k_it), s_stall());
    k_ref consumer = k_calls("consume", k_steps(s_consume_each(channel, action)));
    k_log("idle");
    k_proceed();
    k_cancel(consumer, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"channel/iteration/ends-with-the-close", "CHANNEL-31",
     "context dispatchers jobs builders channels", ends_with_the_close, NULL,
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  has-next  value false\n"
     "main  next      thrown ClosedReceiveChannelException#1\n"},
    {"channel/iteration/throws-the-cause", "CHANNEL-31",
     "context dispatchers jobs builders channels", throws_the_cause, NULL,
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  has-next  thrown cause\n"},
    {"channel/iteration/wakes-with-the-cause", "CHANNEL-31",
     "context dispatchers jobs builders channels", wakes_with_the_cause, NULL,
     "main  has-next  thrown cause\n"},
    {"channel/iteration/has-next-takes-one-element", "CHANNEL-32",
     "context dispatchers jobs builders channels", has_next_takes_one_element, NULL,
     "main  has-next  value true\n"
     "main  other     value 2\n"
     "main  next      value 1\n"},
    {"channel/iteration/next-needs-has-next", "CHANNEL-33",
     "context dispatchers jobs builders channels", next_needs_has_next, NULL,
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  next      thrown IllegalStateException#1\n"},
    {"channel/iteration/consume-each-to-the-end", "CHANNEL-34",
     "context dispatchers jobs builders channels", consume_each_to_the_end, NULL,
     "main  got      1\n"
     "main  got      2  ~CHANNEL-38 optional\n"
     "main  consume  value unit\n"},
    {"channel/iteration/consume-each-cancels-on-failure", "CHANNEL-34",
     "context dispatchers jobs builders channels", consume_each_cancels_on_failure, NULL,
     "main  undelivered  2\n"
     "main  consume      thrown error\n"
     "main  send         closed cancelled\n"},
    {"channel/iteration/consume-each-cancels-when-cancelled", "CHANNEL-34",
     "context dispatchers jobs builders channels", consume_each_cancels_when_cancelled, NULL,
     "main  consume  cancelled\n"
     "main  send     closed cancelled\n"},
    {"channel/iteration/each-iterator-has-its-own-element", "CHANNEL-43",
     "context dispatchers jobs builders channels", each_iterator_has_its_own_element, NULL,
     "main  has-next  value true\n"
     "main  first     value 2\n"
     "main  second    value 1\n"
     "main  left      value 3\n"},
    {"channel/iteration/consume-each-waits-for-its-action", "CHANNEL-34",
     "context cancellable dispatchers jobs builders channels", consume_each_waits_for_its_action,
     NULL,
     "main  got          1\n"
     "main  idle\n"
     "main  got          2\n"
     "main  undelivered  3\n"
     "main  consume      cancelled\n"},
};
K_CASES(cases);

/* What produce makes of its arguments, and how the producer stands to its parent and children. */
#include <case.h>

static k_result offers_a_hundred(k_frame *f, k_result in) {
    int accepted = 0;
    for (int i = 1; i <= 100; i++)
        accepted += K_ASK(channels, result_is_success(k_try_send(k_argument(f, 0), k_int(i))));
    k_log_int("accepted", accepted);
    return in;
}

static void capacity_is_the_channels(void) {
    const int capacities[] = {KCTS_RENDEZVOUS, 3, KCTS_BUFFERED, KCTS_UNLIMITED, KCTS_CONFLATED};
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        k_ref block = k_scope_block(offers_a_hundred);
        k_ref channel = K_GET(produce, produce(k_scope_of(NULL), capacities[i], block));
        k_run_all();
        k_log_channel_result("first", k_try_receive(channel));
    }
}

static void bad_capacity_leaves_no_child(void) {
    k_ref parent = k_job(NULL);
    k_log_outcome("produce", k_try_produce(k_scope_of(parent), -4, k_steps(s_log("body"))));
    k_complete(parent);
    k_run_all();
    k_log_job_state("parent", parent);
}

static void inherits_the_context(void) {
    k_ref key = k_key();
    k_ref context = k_plus(k_scope_of(NULL), k_element("inherited", key));
    k_must(k_try_produce(context, KCTS_RENDEZVOUS,
                         k_steps(s_log_element("element", key), s_log_dispatcher("dispatcher"))));
    k_log("returned");
    k_run_all();
}

static void thrown_cancellation_goes_down_only(void) {
    k_ref parent = k_job(NULL);
    k_code child = k_steps(s_log_ending("child", k_steps(s_await_cancellation())));
    k_ref channel =
        k_must(k_try_produce(k_scope_of(parent), 1,
                             k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED, child),
                                     s_send(k_this, k_int(1)), s_rethrow(k_cancellation("stop")))));
    k_run_all();
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
    k_log_job_state("parent", parent);
    k_complete(parent);
}

static void failing_child_closes_the_channel(void) {
    k_ref parent = k_supervisor_job(NULL);
    k_code child = k_steps(s_throw("error"));
    k_ref channel = k_must(k_try_produce(
        k_scope_of(parent), 1,
        k_steps(s_send(k_this, k_int(1)), s_launch(NULL, KCTS_START_DEFAULT, child))));
    k_run_all();
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
    k_complete(parent);
}

static void consume_each_stops_it_after_a_close(void) {
    k_ref channel = k_must(k_try_produce(
        k_scope_of(NULL), KCTS_RENDEZVOUS,
        k_steps(s_close(k_this, NULL), s_log_ending("wait", k_steps(s_await_cancellation())))));
    k_run_all();
    k_calls("consume", k_steps(s_consume_each(channel, k_steps(s_log_value("got", k_it)))));
    k_run_all();
}

static const k_case cases[] = {
    {"produce/making/capacity-is-the-channels", "PRODUCE-10",
     "context dispatchers jobs channels produce", capacity_is_the_channels, NULL,
     "main  accepted  0\n"
     "main  first     closed\n"
     "main  accepted  3\n"
     "main  first     value 1\n"
     "main  accepted  64\n"
     "main  first     value 1\n"
     "main  accepted  100\n"
     "main  first     value 1\n"
     "main  accepted  100\n"
     "main  first     value 100\n"},
    {"produce/making/bad-capacity-leaves-no-child", "PRODUCE-10",
     "context dispatchers jobs produce", bad_capacity_leaves_no_child, NULL,
     "main  produce  thrown IllegalArgumentException#1\n"
     "main  parent   completed\n"},
    {"produce/making/inherits-the-context", "PRODUCE-11",
     "context interception dispatchers jobs produce", inherits_the_context, NULL,
     "main  returned\n"
     "main  element     inherited\n"
     "main  dispatcher  queue\n"},
    {"produce/making/thrown-cancellation-goes-down-only", "PRODUCE-12 PRODUCE-3",
     "context dispatchers jobs builders job-helpers channels produce",
     thrown_cancellation_goes_down_only, NULL,
     "main  child    cancelled\n"
     "main  receive  value 1\n"
     "main  receive  closed cancelled\n"
     "main  parent   active\n"},
    {"produce/making/failing-child-closes-the-channel", "PRODUCE-2 PRODUCE-3",
     "context dispatchers jobs builders channels produce", failing_child_closes_the_channel, NULL,
     "main  receive  value 1\n"
     "main  receive  closed error\n"},
    {"produce/making/consume-each-stops-it-after-a-close", "PRODUCE-7 CHANNEL-34",
     "context dispatchers jobs builders job-helpers channels produce",
     consume_each_stops_it_after_a_close, NULL,
     "main  consume  value unit\n"
     "main  wait     cancelled\n"},
};
K_CASES(cases);

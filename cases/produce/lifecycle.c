/* A producer and its channel end together. */
#include <case.h>

static void closes_when_it_completes(void) {
    k_ref channel = k_must(k_try_produce(k_scope_of(NULL), KCTS_RENDEZVOUS,
                                         k_steps(s_send(k_this, k_int(1)), s_log("sent"))));
    k_run_all();
    k_log("idle");
    k_log_channel_result("receive", k_try_receive(channel));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void waits_for_its_children(void) {
    k_ref channel = k_must(k_try_produce(
        k_scope_of(NULL), 1,
        k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_stall(), s_send(k_this, k_int(1)))))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
    k_proceed();
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void failure_closes_and_reaches_the_parent(void) {
    k_ref parent = k_job(NULL);
    k_ref channel =
        k_must(k_try_produce(k_scope_of(parent), KCTS_RENDEZVOUS, k_steps(s_throw("error"))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
    k_log_job_state("parent", parent);
}

static void failure_leaves_the_elements(void) {
    k_ref channel = k_must(
        k_try_produce(k_scope_of(NULL), 1, k_steps(s_send(k_this, k_int(1)), s_throw("error"))));
    k_run_all();
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void failure_after_a_close_is_reported(void) {
    k_ref channel = k_must(k_try_produce(k_scope_of(NULL), KCTS_RENDEZVOUS,
                                         k_steps(s_close(k_this, NULL), s_throw("error"))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancelled_parent_closes_at_the_end(void) {
    k_ref parent = k_job(NULL);
    k_ref channel =
        k_must(k_try_produce(k_scope_of(parent), 1,
                             k_steps(s_finally(k_steps(s_await_cancellation()),
                                               k_steps(s_try_send("late", k_this, k_int(1)))))));
    k_run_all();
    k_cancel(parent, NULL);
    k_log_channel_result("receive", k_try_receive(channel));
    k_run_all();
    for (int i = 0; i < 2; i++)
        k_log_channel_result("receive", k_try_receive(channel));
}

static void cancelled_before_its_start(void) {
    k_ref parent = k_job(NULL);
    k_ref channel =
        k_must(k_try_produce(k_scope_of(parent), KCTS_RENDEZVOUS, k_steps(s_log("body"))));
    k_cancel(parent, NULL);
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancelling_the_channel_cancels_it(void) {
    k_ref parent = k_job(NULL);
    k_ref channel = k_must(k_try_produce(
        k_scope_of(parent), 1,
        k_steps(s_send(k_this, k_int(1)), s_log_ending("wait", k_steps(s_await_cancellation())))));
    k_run_all();
    k_must(k_cancel_channel(channel, NULL));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
    k_log_job_state("parent", parent);
    k_complete(parent);
}

static void cancelling_its_job_cancels_the_channel(void) {
    k_ref channel = k_must(k_try_produce(
        k_scope_of(NULL), 2,
        k_steps(s_send(k_this, k_int(1)), s_cancel_self(), s_try_send("late", k_this, k_int(2)))));
    k_run_all();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void bad_capacity_is_refused(void) {
    k_log_outcome("produce", k_try_produce(k_scope_of(NULL), -3, k_steps(s_log("body"))));
    k_run_all();
}

static void await_close_returns_after_a_close(void) {
    k_must(k_try_produce(
        k_scope_of(NULL), KCTS_RENDEZVOUS,
        k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_stall(), s_close(k_this, NULL))),
                s_log_ending("await", k_steps(s_await_close(k_steps(s_log("cleanup"))))))));
    k_run_all();
    k_log("idle");
    k_proceed();
}

static void await_close_cleans_up_when_cancelled(void) {
    k_ref parent = k_job(NULL);
    k_must(k_try_produce(
        k_scope_of(parent), KCTS_RENDEZVOUS,
        k_steps(s_log_ending("await", k_steps(s_await_close(k_steps(s_log("cleanup"))))))));
    k_run_all();
    k_cancel(parent, NULL);
    k_run_all();
}

static void await_close_only_once(void) {
    k_must(k_try_produce(
        k_scope_of(NULL), KCTS_RENDEZVOUS,
        k_steps(s_close(k_this, NULL), s_await_close(k_steps(s_log("first"))),
                s_log_ending("await", k_steps(s_await_close(k_steps(s_log("second"))))))));
    k_run_all();
}

static void await_close_only_in_the_producer(void) {
    k_must(k_try_produce(
        k_scope_of(NULL), KCTS_RENDEZVOUS,
        k_steps(s_launch(
            NULL, KCTS_START_DEFAULT,
            k_steps(s_log_ending("await", k_steps(s_await_close(k_steps(s_value(k_unit()))))))))));
    k_run_all();
}

static const k_case cases[] = {
    {"produce/lifecycle/closes-when-it-completes", "PRODUCE-1",
     "context dispatchers jobs channels produce", closes_when_it_completes, NULL,
     "main  idle\n"
     "main  receive  value 1\n"
     "main  sent\n"
     "main  receive  closed\n"},
    {"produce/lifecycle/waits-for-its-children", "PRODUCE-1",
     "context cancellable dispatchers jobs builders channels produce", waits_for_its_children, NULL,
     "main  receive  failed\n"
     "main  receive  value 1\n"
     "main  receive  closed\n"},
    {"produce/lifecycle/failure-closes-and-reaches-the-parent", "PRODUCE-2",
     "context dispatchers jobs channels produce", failure_closes_and_reaches_the_parent, NULL,
     "main  receive  closed error\n"
     "main  parent   completed,cancelled\n"},
    {"produce/lifecycle/failure-leaves-the-elements", "PRODUCE-3",
     "context dispatchers jobs channels produce", failure_leaves_the_elements, NULL,
     "main  receive  value 1\n"
     "main  receive  closed error\n"},
    {"produce/lifecycle/failure-after-a-close-is-reported", "PRODUCE-4",
     "context dispatchers jobs channels produce", failure_after_a_close_is_reported, NULL,
     "main  reported  error\n"
     "main  receive   closed\n"},
    {"produce/lifecycle/cancelled-parent-closes-at-the-end", "PRODUCE-5 PRODUCE-3",
     "context dispatchers jobs job-helpers channels produce", cancelled_parent_closes_at_the_end,
     NULL,
     "main  receive  failed\n"
     "main  late     value unit\n"
     "main  receive  value 1\n"
     "main  receive  closed cancelled\n"},
    {"produce/lifecycle/cancelled-before-its-start", "PRODUCE-5",
     "context dispatchers jobs channels produce", cancelled_before_its_start, NULL,
     "main  receive  closed cancelled\n"},
    {"produce/lifecycle/cancelling-the-channel-cancels-it", "PRODUCE-7",
     "context dispatchers jobs job-helpers channels produce", cancelling_the_channel_cancels_it,
     NULL,
     "main  wait     cancelled\n"
     "main  receive  closed cancelled\n"
     "main  parent   active\n"},
    {"produce/lifecycle/cancelling-its-job-cancels-the-channel", "PRODUCE-8",
     "context dispatchers jobs channels produce", cancelling_its_job_cancels_the_channel, NULL,
     "main  late     closed cancelled\n"
     "main  receive  closed cancelled\n"},
    {"produce/lifecycle/bad-capacity-is-refused", "CHANNEL-5", "context dispatchers jobs produce",
     bad_capacity_is_refused, NULL, "main  produce  thrown IllegalArgumentException#1\n"},
    {"produce/lifecycle/await-close-returns-after-a-close", "PRODUCE-6",
     "context cancellable dispatchers jobs builders channels produce",
     await_close_returns_after_a_close, NULL,
     "main  idle\n"
     "main  cleanup\n"
     "main  await    value unit\n"},
    {"produce/lifecycle/await-close-cleans-up-when-cancelled", "PRODUCE-6",
     "context dispatchers jobs produce", await_close_cleans_up_when_cancelled, NULL,
     "main  cleanup\n"
     "main  await    cancelled\n"},
    {"produce/lifecycle/await-close-only-once", "PRODUCE-6",
     "context dispatchers jobs channels produce", await_close_only_once, NULL,
     "main  first\n"
     "main  second\n"
     "main  await   thrown IllegalStateException#1\n"},
    {"produce/lifecycle/await-close-only-in-the-producer", "PRODUCE-6",
     "context dispatchers jobs builders produce", await_close_only_in_the_producer, NULL,
     "main  await  thrown IllegalStateException#1\n"},
};
K_CASES(cases);

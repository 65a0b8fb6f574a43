/* shareIn and stateIn, with each way of starting. */
#include <case.h>

static void eagerly_needs_no_subscriber(void) {
    k_ref job = k_job(NULL);
    k_ref shared =
        k_share_in(k_flow(k_steps(s_log("upstream"), s_emit(k_int(1)), s_emit(k_int(2)))),
                   k_scope_of(job), k_eagerly(), 1);
    k_run_all();
    k_log("idle");
    for (int i = 0; i < 2; i++) {
        k_calls("first", k_steps(s_first(shared, NULL)));
        k_run_all();
    }
    k_cancel(job, NULL);
    k_run_all();
}

static void lazily_starts_once_and_stays(void) {
    k_ref job = k_job(NULL);
    k_ref upstream =
        k_flow(k_steps(s_finally(k_steps(s_log("upstream"), s_emit(k_int(1)), s_stall(),
                                         s_emit(k_int(2)), s_await_cancellation()),
                                 k_steps(s_log("cleanup")))));
    k_ref shared = k_share_in(upstream, k_scope_of(job), k_lazily(), 1);
    k_run_all();
    k_log("idle");
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_run_all();
    k_proceed();
    k_calls("second", k_steps(s_first(shared, NULL)));
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

static void while_subscribed_stops_and_restarts(void) {
    k_ref job = k_job(NULL);
    k_ref upstream = k_flow(k_steps(
        s_finally(k_steps(s_log("upstream"), s_await_cancellation()), k_steps(s_log("cleanup")))));
    k_ref shared = k_share_in(upstream, k_scope_of(job), k_while_subscribed(0, INT64_MAX), 0);
    k_ref scope = k_scope_of(NULL);
    k_run_all();
    k_log("idle");
    k_ref first = k_launch_in(shared, scope);
    k_run_all();
    k_ref second = k_launch_in(shared, scope);
    k_run_all();
    k_cancel(first, NULL);
    k_run_all();
    k_log("one-left");
    k_cancel(second, NULL);
    k_run_all();
    k_ref third = k_launch_in(shared, scope);
    k_run_all();
    k_cancel(third, NULL);
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

static void stop_waits_for_its_timeout(void) {
    k_ref job = k_job(NULL);
    k_ref upstream = k_flow(
        k_steps(s_finally(k_steps(s_log("upstream"), s_emit(k_int(1)), s_await_cancellation()),
                          k_steps(s_log("cleanup")))));
    k_ref shared =
        k_share_in(upstream, k_timed_scope_of(job), k_while_subscribed(10, INT64_MAX), 1);
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_pass_until(9);
    k_ref second = k_launch_in(shared, k_scope_of(NULL));
    k_pass_until(15);
    k_cancel(second, NULL);
    k_pass_until(24);
    k_pass_until(25);
    k_log_list("cache", k_replay_cache(shared));
    k_cancel(job, NULL);
    k_run_all();
}

static void cache_expires(void) {
    k_ref job = k_job(NULL);
    k_ref shared = k_share_in(k_flow(k_steps(s_emit(k_int(1)), s_await_cancellation())),
                              k_timed_scope_of(job), k_while_subscribed(5, 10), 1);
    k_calls("first", k_steps(s_first(shared, NULL)));
    k_pass_until(14);
    k_log_list("cache", k_replay_cache(shared));
    k_pass_until(15);
    k_log_list("cache", k_replay_cache(shared));
    k_cancel(job, NULL);
    k_run_all();
}

static void state_goes_back_to_its_initial_value(void) {
    k_ref job = k_job(NULL);
    k_ref state = k_state_in(k_flow(k_steps(s_emit(k_int(1)), s_await_cancellation())),
                             k_scope_of(job), k_while_subscribed(0, 0), k_int(0));
    k_run_all();
    k_log_value("value", k_value(state));
    k_ref subscriber = k_launch_in(state, k_scope_of(NULL));
    k_run_all();
    k_log_value("value", k_value(state));
    k_cancel(subscriber, NULL);
    k_run_all();
    k_log_value("value", k_value(state));
    k_cancel(job, NULL);
    k_run_all();
}

static void failure_goes_to_the_scope(void) {
    k_ref job = k_job(NULL);
    k_ref shared =
        k_share_in(k_flow(k_steps(s_stall(), s_throw("error"))), k_scope_of(job), k_eagerly(), 0);
    k_ref subscriber = k_calls("collect", k_steps(s_collect(shared, k_steps(s_value(k_unit())))));
    k_run_all();
    k_proceed();
    k_log_job_state("scope", job);
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void end_does_not_reach_a_subscriber(void) {
    k_ref job = k_job(NULL);
    k_ref shared = k_share_in(k_flow_of(k_list(k_int(1))), k_scope_of(job), k_lazily(), 0);
    k_ref subscriber =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
    k_log("idle");
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void buffers_sixty_four(void) {
    k_ref job = k_job(NULL);
    k_ref upstream =
        k_flow(k_steps(s_emit(k_int(0)), s_stall(), s_repeat(64, k_steps(s_emit(k_int(1)))),
                       s_log("buffered"), s_emit(k_int(2)), s_log("emitted")));
    k_ref shared = k_share_in(upstream, k_scope_of(job), k_lazily(), 1);
    k_ref subscriber =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_run_all();
    k_proceed();
    k_cancel(job, NULL);
    k_run_all();
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void takes_over_a_buffer(void) {
    k_ref job = k_job(NULL);
    k_ref upstream =
        k_flow(k_steps(s_log_dispatcher("on"), s_emit(k_int(0)), s_stall(), s_emit(k_int(1)),
                       s_emit(k_int(2)), s_log("buffered"), s_emit(k_int(3)), s_log("emitted")));
    k_ref shared =
        k_share_in(k_buffer(k_flow_on(upstream, k_queue_dispatcher("other")), 1, KCTS_SUSPEND),
                   k_scope_of(job), k_lazily(), 1);
    k_ref subscriber =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_run_all();
    k_proceed();
    k_cancel(job, NULL);
    k_run_all();
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void takes_over_a_conflation(void) {
    k_ref job = k_job(NULL);
    k_ref shared = k_share_in(k_conflate(k_flow(k_steps(s_emit(k_int(1)), s_stall(),
                                                        s_emit(k_int(2)), s_emit(k_int(3))))),
                              k_scope_of(job), k_lazily(), 0);
    k_calls("collect", k_steps(s_collect(k_take(shared, 2),
                                         k_steps(s_log_value("got", k_it),
                                                 s_if_same(k_it, k_int(1), k_steps(s_stall()))))));
    k_run_all();
    k_proceed();
    k_proceed();
    k_cancel(job, NULL);
    k_run_all();
}

static void takes_over_the_buffer_of_a_channel(void) {
    k_ref job = k_job(NULL);
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref shared = k_share_in(k_buffer(k_receive_as_flow(channel), 1, KCTS_SUSPEND),
                              k_scope_of(job), k_lazily(), 0);
    k_ref subscriber =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_run_all();
    for (int i = 0; i < 4; i++) {
        k_log_channel_result("send", k_try_send(channel, k_int(1)));
        k_run_all();
    }
    k_cancel(job, NULL);
    k_run_all();
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void takes_over_no_buffer(void) {
    k_ref job = k_job(NULL);
    k_ref shared = k_share_in(
        k_buffer(k_flow(k_steps(s_emit(k_int(1)), s_log("one"), s_emit(k_int(2)), s_log("two"))), 0,
                 KCTS_SUSPEND),
        k_scope_of(job), k_lazily(), 0);
    k_ref subscriber =
        k_calls("collect", k_steps(s_collect(shared, k_steps(s_await_cancellation()))));
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
    k_cancel(subscriber, NULL);
    k_run_all();
}

static void negative_replay_is_refused(void) {
    k_log_outcome("share",
                  k_try_share_in(k_flow_of(k_list(k_int(1))), k_scope_of(NULL), k_eagerly(), -1));
    k_run_all();
}

static void state_in_follows_the_upstream(void) {
    k_ref job = k_job(NULL);
    k_ref state = k_state_in(k_flow(k_steps(s_stall(), s_emit(k_int(1)), s_emit(k_int(2)))),
                             k_scope_of(job), k_eagerly(), k_int(0));
    k_run_all();
    k_log_value("value", k_value(state));
    k_proceed();
    k_log_value("value", k_value(state));
    k_cancel(job, NULL);
    k_run_all();
}

static void state_in_waits_for_a_value(void) {
    k_ref job = k_job(NULL);
    k_ref scope = k_scope_of(job);
    k_ref caller =
        k_calls("state", k_steps(s_collect_state_in(k_flow(k_steps(s_stall(), s_emit(k_int(1)),
                                                                   s_stall(), s_emit(k_int(2)))),
                                                    scope, k_steps(s_log_value("got", k_it)))));
    k_run_all();
    k_log("idle");
    k_proceed();
    k_proceed();
    k_cancel(caller, NULL);
    k_cancel(job, NULL);
    k_run_all();
}

static void state_in_of_an_empty_flow(void) {
    k_ref job = k_job(NULL);
    k_ref scope = k_scope_of(job);
    k_calls("state", k_steps(s_collect_state_in(k_flow_of(k_empty_list()), scope,
                                                k_steps(s_value(k_unit())))));
    k_run_all();
    k_log_job_state("scope", job);
    k_cancel(job, NULL);
}

static void state_in_a_cancelled_scope(void) {
    k_ref job = k_job(NULL);
    k_ref scope = k_scope_of(job);
    k_cancel(job, NULL);
    k_calls("state", k_steps(s_collect_state_in(k_flow_of(k_list(k_int(1))), scope,
                                                k_steps(s_value(k_unit())))));
    k_run_all();
}

static void state_in_of_a_failing_flow(void) {
    k_ref scope = k_scope_of(NULL);
    k_gather_events();
    k_calls("state", k_steps(s_collect_state_in(k_flow(k_steps(s_throw("error"))), scope,
                                                k_steps(s_value(k_unit())))));
    k_run_all();
    k_log_gathered();
}

static const k_case cases[] = {
    {"sharing/starting/eagerly-needs-no-subscriber", "SHARING-1",
     "context dispatchers jobs builders flows sharing", eagerly_needs_no_subscriber, NULL,
     "main  upstream\n"
     "main  idle\n"
     "main  first     value 2\n"
     "main  first     value 2\n"},
    {"sharing/starting/lazily-starts-once-and-stays", "SHARING-2",
     "context cancellable dispatchers jobs builders job-helpers flows sharing",
     lazily_starts_once_and_stays, NULL,
     "main  idle\n"
     "main  upstream\n"
     "main  first     value 1\n"
     "main  second    value 2\n"
     "main  cleanup\n"},
    {"sharing/starting/while-subscribed-stops-and-restarts", "SHARING-3",
     "context dispatchers jobs job-helpers flows sharing", while_subscribed_stops_and_restarts,
     NULL,
     "main  idle\n"
     "main  upstream\n"
     "main  one-left\n"
     "main  cleanup\n"
     "main  upstream\n"
     "main  cleanup\n"},
    {"sharing/starting/stop-waits-for-its-timeout", "SHARING-4",
     "context cancellable dispatchers delay jobs builders lists job-helpers flows shared-flows sharing",
     stop_waits_for_its_timeout, NULL,
     "main  upstream\n"
     "main  first     value 1\n"
     "main  time      9\n"
     "main  time      15\n"
     "main  time      24\n"
     "main  cleanup\n"
     "main  time      25\n"
     "main  cache     1\n"},
    {"sharing/starting/cache-expires", "SHARING-5",
     "context cancellable dispatchers delay jobs builders lists job-helpers flows shared-flows sharing",
     cache_expires, NULL,
     "main  first  value 1\n"
     "main  time   14\n"
     "main  cache  1\n"
     "main  time   15\n"
     "main  cache  empty\n"},
    {"sharing/starting/state-goes-back-to-its-initial-value", "SHARING-5 SHARING-10",
     "context dispatchers jobs job-helpers flows state-flows sharing",
     state_goes_back_to_its_initial_value, NULL,
     "main  value  0\n"
     "main  value  1\n"
     "main  value  0\n"},
    {"sharing/starting/failure-goes-to-the-scope", "SHARING-6",
     "context cancellable dispatchers jobs builders flows sharing", failure_goes_to_the_scope, NULL,
     "main  reported  error\n"
     "main  scope     completed,cancelled\n"
     "main  collect   cancelled\n"},
    {"sharing/starting/end-does-not-reach-a-subscriber", "SHARING-6",
     "context dispatchers jobs builders flows sharing", end_does_not_reach_a_subscriber, NULL,
     "main  got      1\n"
     "main  idle\n"
     "main  collect  cancelled\n"},
    {"sharing/starting/buffers-sixty-four", "SHARING-7",
     "context cancellable dispatchers jobs builders job-helpers flows sharing", buffers_sixty_four,
     NULL,
     "main  buffered\n"
     "main  collect   cancelled\n"},
    {"sharing/starting/takes-over-a-buffer", "SHARING-8",
     "context interception cancellable dispatchers jobs builders job-helpers flows channel-flows sharing",
     takes_over_a_buffer, NULL,
     "main  on        other\n"
     "main  buffered\n"
     "main  collect   cancelled\n"},
    {"sharing/starting/takes-over-a-conflation", "SHARING-8",
     "context cancellable dispatchers jobs builders flows channel-flows sharing",
     takes_over_a_conflation, NULL,
     "main  got      1\n"
     "main  got      3\n"
     "main  collect  value unit\n"},
    {"sharing/starting/takes-over-the-buffer-of-a-channel", "SHARING-8",
     "context dispatchers jobs builders job-helpers channels flows channel-flows sharing",
     takes_over_the_buffer_of_a_channel, NULL,
     "main  send     value unit\n"
     "main  send     value unit\n"
     "main  send     value unit\n"
     "main  send     failed\n"
     "main  collect  cancelled\n"},
    {"sharing/starting/takes-over-no-buffer", "SHARING-8",
     "context dispatchers jobs builders job-helpers flows channel-flows sharing",
     takes_over_no_buffer, NULL,
     "main  one  ~SHARING-15 optional\n"
     "main  collect  cancelled\n"},
    {"sharing/starting/negative-replay-is-refused", "SHARING-11",
     "context dispatchers jobs flows sharing", negative_replay_is_refused, NULL,
     "main  share  thrown IllegalArgumentException#1\n"},
    {"sharing/starting/state-in-follows-the-upstream", "SHARING-10",
     "context cancellable dispatchers jobs flows state-flows sharing",
     state_in_follows_the_upstream, NULL,
     "main  value  0\n"
     "main  value  2\n"},
    {"sharing/starting/state-in-waits-for-a-value", "SHARING-9",
     "context cancellable dispatchers jobs builders flows sharing", state_in_waits_for_a_value,
     NULL,
     "main  idle\n"
     "main  got    1\n"
     "main  got    2\n"
     "main  state  cancelled\n"},
    {"sharing/starting/state-in-of-an-empty-flow", "SHARING-9",
     "context dispatchers jobs builders flows sharing", state_in_of_an_empty_flow, NULL,
     "main  state  thrown NoSuchElementException#1\n"
     "main  scope  active\n"},
    {"sharing/starting/state-in-a-cancelled-scope", "SHARING-9",
     "context dispatchers jobs builders flows sharing", state_in_a_cancelled_scope, NULL,
     "main  state  cancelled  ~SHARING-14 or thrown *\n"},
    {"sharing/starting/state-in-of-a-failing-flow", "SHARING-9 SHARING-6",
     "context dispatchers jobs builders flows sharing", state_in_of_a_failing_flow, NULL,
     "main  reported  error\n"
     "main  state     thrown error  ~SHARING-14 or thrown * | cancelled\n"},
};
K_CASES(cases);

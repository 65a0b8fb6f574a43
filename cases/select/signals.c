/* Clauses on jobs and on time, and a select that is cancelled. */
#include <case.h>

static void join_ignores_the_outcome(void) {
    k_ref idle = k_job(NULL);
    k_ref job = k_job(NULL);
    k_calls("waits", k_steps(s_select(k_steps(s_on_join(idle, k_steps(s_value(k_string("idle")))),
                                              s_on_join(job, k_steps(s_value(k_string("job"))))))));
    k_complete_exceptionally(job, k_error("error"));
    k_run_all();
    k_calls("ready", k_steps(s_select(k_steps(s_on_join(idle, k_steps(s_value(k_string("idle")))),
                                              s_on_join(job, k_steps(s_value(k_string("job"))))))));
    k_complete(idle);
    k_run_all();
}

static void join_starts_a_lazy_job(void) {
    k_ref job = k_launch(k_scope_of(NULL), KCTS_START_LAZY,
                         k_function_of(K_IN_SCOPE, k_steps(s_log("body"))));
    k_calls("select",
            k_steps(s_select(k_steps(s_on_join(job, k_steps(s_value(k_string("joined"))))))));
    k_run_all();
}

static void await_gives_the_value(void) {
    k_ref first = k_deferred(NULL);
    k_ref second = k_deferred(NULL);
    k_calls("waits", k_steps(s_select(k_steps(s_on_await(first, k_steps(s_value(k_it))),
                                              s_on_await(second, k_steps(s_value(k_it)))))));
    k_complete_with(second, k_return(k_int(2)));
    k_complete_with(first, k_return(k_int(1)));
    k_run_all();
    k_calls("ready", k_steps(s_select(k_steps(s_on_await(first, k_steps(s_value(k_it))),
                                              s_on_await(second, k_steps(s_value(k_it)))))));
}

static void await_throws_the_failure(void) {
    k_ref deferred = k_deferred(NULL);
    k_calls("waits",
            k_steps(s_select(k_steps(s_on_await(deferred, k_steps(s_value(k_string("block"))))))));
    k_complete_with(deferred, k_throw(k_error("error")));
    k_run_all();
    k_calls("ready",
            k_steps(s_select(k_steps(s_on_await(deferred, k_steps(s_value(k_string("block"))))))));
    k_run_all();
}

static void earliest_timeout_wins(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("select", k_timed_scope_of(NULL),
              k_steps(s_select(k_steps(s_on_timeout(20, k_steps(s_value(k_string("late")))),
                                       s_on_receive(channel, k_steps(s_value(k_it))),
                                       s_on_timeout(10, k_steps(s_value(k_string("early"))))))));
    k_pass_until(9);
    k_pass_until(10);
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_pass_until(20);
}

static void no_time_wins_at_once(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_calls("zero", k_steps(s_select(k_steps(s_on_timeout(0, k_steps(s_value(k_string("timeout")))),
                                             s_on_receive(channel, k_steps(s_value(k_it)))))));
    k_calls("negative",
            k_steps(s_select(k_steps(s_on_timeout(-1, k_steps(s_value(k_string("timeout"))))))));
    k_calls("last",
            k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it))),
                                     s_on_timeout(0, k_steps(s_value(k_string("timeout"))))))));
}

static void lost_timeout_is_cleared(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("select", k_clock_dispatcher("clock"),
              k_steps(s_select(k_steps(s_on_timeout(10, k_steps(s_value(k_string("timeout")))),
                                       s_on_receive(channel, k_steps(s_value(k_it)))))));
    k_try_send(channel, k_int(1));
    k_run_all();
    k_advance(10);
    k_run_all();
}

static void cancelled_select_leaves(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref caller =
        k_calls("select", k_steps(s_select(k_steps(
                              s_on_receive(first, k_steps(s_value(k_it))),
                              s_on_send(second, k_int(2), k_steps(s_value(k_string("sent"))))))));
    k_cancel(caller, NULL);
    k_run_all();
    k_log_channel_result("first", k_try_send(first, k_int(1)));
    k_log_channel_result("second", k_try_receive(second));
}

static void cancelled_promptly(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref caller = k_calls(
        "select", k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_log("block")))))));
    k_try_send(channel, k_int(1));
    k_cancel(caller, NULL);
    k_run_all();
}

static void cancelled_promptly_while_catching(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref caller = k_calls(
        "select",
        k_steps(s_select(k_steps(s_on_receive_catching(channel, k_steps(s_log("block")))))));
    k_try_send(channel, k_int(1));
    k_cancel(caller, NULL);
    k_run_all();
}

static void ready_clause_ignores_the_job(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_calls("second", k_steps(s_cancel_self(),
                              s_log_ending("first", k_steps(s_select(k_steps(s_on_receive(
                                                        channel, k_steps(s_value(k_it))))))),
                              s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it)))))));
    k_run_all();
}

static void timeout_is_exact_at_any_length(void) {
    const int64_t times[] = {1, (INT64_C(1) << 32) + 1};
    for (size_t i = 0; i < 2; i++) {
        k_call_in("select", k_timed_scope_of(NULL),
                  k_steps(s_select(k_steps(s_on_timeout(INT64_MAX, k_steps(s_log("never"))),
                                           s_on_timeout(times[i], k_steps(s_value(k_unit())))))));
        k_run_all();
        k_advance(times[i] - 1);
        k_run_all();
        k_log("almost");
        k_advance(1);
        k_run_all();
    }
}

static k_result adds_no_clause(k_ref builder) {
    (void)builder;
    return k_return_unit();
}

static k_result selects_nothing(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(adds_no_clause), f->self)));
    k_log_ending("select", in);
    return k_return_unit();
}

static void no_clause_waits_until_cancelled(void) {
    k_ref caller = k_launch(k_scope_of(NULL), KCTS_START_DEFAULT, k_scope_block(selects_nothing));
    k_run_all();
    k_log("idle");
    k_cancel(caller, NULL);
    k_run_all();
}

static const k_case cases[] = {
    {"select/signals/join-ignores-the-outcome", "SELECT-7",
     "context dispatchers jobs builders select", join_ignores_the_outcome, NULL,
     "main  waits  value \"job\"\n"
     "main  ready  value \"job\"\n"},
    {"select/signals/join-starts-a-lazy-job", "SELECT-7",
     "context dispatchers jobs builders select", join_starts_a_lazy_job, NULL,
     "main  body\n"
     "main  select  value \"joined\"\n"},
    {"select/signals/await-gives-the-value", "SELECT-8",
     "context dispatchers jobs deferred builders select", await_gives_the_value, NULL,
     "main  waits  value 2\n"
     "main  ready  value 1\n"},
    {"select/signals/await-throws-the-failure", "SELECT-8 SELECT-11",
     "context dispatchers jobs deferred builders select", await_throws_the_failure, NULL,
     "main  waits  thrown error\n"
     "main  ready  thrown error\n"},
    {"select/signals/earliest-timeout-wins", "SELECT-9",
     "context dispatchers delay jobs builders channels select", earliest_timeout_wins, NULL,
     "main  time    9\n"
     "main  select  value \"early\"\n"
     "main  time    10\n"
     "main  send    failed\n"
     "main  time    20\n"},
    {"select/signals/no-time-wins-at-once", "SELECT-9 SELECT-3",
     "context dispatchers jobs builders channels select", no_time_wins_at_once, NULL,
     "main  zero      value \"timeout\"\n"
     "main  negative  value \"timeout\"\n"
     "main  last      value 1\n"},
    {"select/signals/lost-timeout-is-cleared", "SELECT-4 SELECT-9",
     "dispatchers delay builders channels select", lost_timeout_is_cleared, NULL,
     "main  set-timeout    10  ~SELECT-16 optional\n"
     "main  schedule       10  ~SELECT-16 extra\n"
     "main  clear-timeout  10  ~SELECT-16 optional  ~SELECT-16 later\n"
     "main  unschedule     10  ~SELECT-16 extra  ~SELECT-16 later\n"
     "main  select         value 1\n"},
    {"select/signals/cancelled-select-leaves", "SELECT-10 SELECT-5",
     "context dispatchers jobs builders channels select", cancelled_select_leaves, NULL,
     "main  undelivered  2\n"
     "main  select       cancelled\n"
     "main  first        failed\n"
     "main  second       failed\n"},
    {"select/signals/cancelled-promptly", "SELECT-10 CHANNEL-24",
     "context dispatchers jobs builders channels select", cancelled_promptly, NULL,
     "main  undelivered  1\n"
     "main  select       cancelled\n"},
    {"select/signals/cancelled-promptly-while-catching", "SELECT-10 CHANNEL-24",
     "context dispatchers jobs builders channels select", cancelled_promptly_while_catching, NULL,
     "main  undelivered  1\n"
     "main  select       cancelled\n"},
    {"select/signals/ready-clause-ignores-the-job", "SELECT-12",
     "context dispatchers jobs builders channels select", ready_clause_ignores_the_job, NULL,
     "main  first   value 1\n"
     "main  second  cancelled\n"},
    {"select/signals/timeout-is-exact-at-any-length", "SELECT-9",
     "context dispatchers delay jobs builders select", timeout_is_exact_at_any_length, NULL,
     "main  almost\n"
     "main  select  value unit\n"
     "main  almost\n"
     "main  select  value unit\n"},
    {"select/signals/no-clause-waits-until-cancelled", "SELECT-2 SELECT-10",
     "context dispatchers jobs builders select", no_clause_waits_until_cancelled, NULL,
     "main  idle\n"
     "main  select  cancelled\n"},
};
K_CASES(cases);

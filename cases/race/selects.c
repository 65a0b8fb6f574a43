/* Exactly one clause of a select wins. The events are sorted. */
#include <case.h>

static void two_senders_against_a_select_round(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_calls("select", k_steps(s_select(k_steps(s_on_receive(first, k_steps(s_value(k_it))),
                                               s_on_receive(second, k_steps(s_value(k_it)))))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_try_send("a", first, k_int(1))));
    k_log_channel_result("b", k_try_send(second, k_int(2)));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void two_senders_against_a_select(void) {
    k_race(two_senders_against_a_select_round);
}

static void send_against_the_registration_round(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(s_call("send", k_steps(s_send(first, k_int(1))))));
    k_calls("select", k_steps(s_select(k_steps(s_on_receive(first, k_steps(s_value(k_it))),
                                               s_on_receive(second, k_steps(s_value(k_it)))))));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void send_against_the_registration(void) {
    k_race(send_against_the_registration_round);
}

static void select_against_a_second_select_round(void) {
    k_ref left = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref right = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_gather_events();
    k_start_rival_steps(k_steps(
        s_call("a", k_steps(s_select(k_steps(s_on_send(left, k_int(1), k_steps(s_value(k_int(0)))),
                                             s_on_receive(right, k_steps(s_value(k_it)))))))));
    k_calls("b", k_steps(s_select(k_steps(s_on_send(right, k_int(2), k_steps(s_value(k_int(0)))),
                                          s_on_receive(left, k_steps(s_value(k_it)))))));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void select_against_a_second_select(void) {
    k_race(select_against_a_second_select_round);
}

static void send_against_a_cancelled_select_round(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref caller = k_calls(
        "select", k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it)))))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(caller)));
    k_log_channel_result("send", k_try_send(channel, k_int(1)));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void send_against_a_cancelled_select(void) {
    k_race(send_against_a_cancelled_select_round);
}

static const k_case cases[] = {
    {"race/selects/two-senders-against-a-select", "RACE-22",
     "context threads dispatchers jobs builders channels select", two_senders_against_a_select,
     NULL,
     "main  a       value unit\n"
     "main  b       failed\n"
     "main  select  value 1\n"
     "or\n"
     "main  a       failed\n"
     "main  b       value unit\n"
     "main  select  value 2\n"},
    {"race/selects/send-against-the-registration", "RACE-22",
     "context threads dispatchers jobs builders channels select", send_against_the_registration,
     NULL,
     "main  select  value 1\n"
     "main  send    value unit\n"},
    {"race/selects/select-against-a-second-select", "RACE-22",
     "context threads dispatchers jobs builders channels select", select_against_a_second_select,
     NULL,
     "main  a  value 0\n"
     "main  b  value 1\n"
     "or\n"
     "main  a  value 2\n"
     "main  b  value 0\n"},
    {"race/selects/send-against-a-cancelled-select", "RACE-22 RACE-19",
     "context threads dispatchers jobs builders channels select", send_against_a_cancelled_select,
     NULL,
     "main  select       cancelled\n"
     "main  send         failed\n"
     "or\n"
     "main  select       cancelled\n"
     "main  send         value unit\n"
     "main  undelivered  1\n"},
};
K_RACES(cases);

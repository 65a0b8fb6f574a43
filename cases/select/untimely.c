/* What reaches a clause before its select waits, or after it has ended. */
#include <case.h>

/* The second clause starts a job, which at once tries to send to the first. */
static void offer_during_the_registration(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_code offers = k_steps(s_try_send("early", channel, k_int(1)), s_join(k_job(NULL)));
    k_ref lazy =
        k_launch(k_unconfined(), KCTS_START_LAZY, k_function_of(K_IN_SCOPE | K_GIVES_UNIT, offers));
    k_calls("select", k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it))),
                                               s_on_join(lazy, k_steps(s_value(k_int(0))))))));
    k_run_all();
    k_log_channel_result("late", k_try_send(channel, k_int(2)));
    k_run_all();
    k_cancel(lazy, NULL);
}

/* The clock has already taken the timer, so it is too late to remove it. */
static void timer_after_the_end(void) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_call_in("select", k_timed_scope_of(NULL),
              k_steps(s_select(k_steps(s_on_receive(channel, k_steps(s_value(k_it))),
                                       s_on_timeout(10, k_steps(s_log("timed-out")))))));
    k_run_all();
    k_ref timer = k_take_timeout();
    k_try_send(channel, k_int(1));
    k_run_all();
    k_log_outcome("timer", k_run(timer));
    k_run_all();
}

static const k_case cases[] = {
    {"select/untimely/offer-during-the-registration", "SELECT-18",
     "context dispatchers jobs builders channels select", offer_during_the_registration, NULL,
     "main  early   failed\n"
     "main  late    value unit\n"
     "main  select  value 2\n"},
    {"select/untimely/timer-after-the-end", "SELECT-16",
     "context dispatchers delay jobs builders channels select", timer_after_the_end, NULL,
     "main  select  value 1\n"
     "main  timer   returned\n"},
};
K_CASES(cases);

/* A cancellation that meets a waiter as it enters its queue, or as it is served. */
#include "shared.h"

static void cancel_against_a_new_sender_round(void) {
    k_ref channel =
        k_channel_with(KCTS_RENDEZVOUS, KCTS_SUSPEND, k_steps(s_log_value("undelivered", k_it)));
    k_ref job = k_job(NULL), scope = k_scope_of(job);
    k_code sends = k_steps(s_send(channel, k_int(1)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(job)));
    k_call_in("send", scope, sends);
    k_join_rival();
    k_run_all();
    k_log_gathered();
    k_log_channel_result("receive", k_try_receive(channel));
}

static void cancel_against_a_new_sender(void) {
    k_race(cancel_against_a_new_sender_round);
}

/* Whether or not the value gets in, the replay cache is full for the next subscriber. */
static void cancel_against_room_for_an_emit_round(void) {
    k_ref shared = k_shared_flow(1, 0, KCTS_SUSPEND);
    k_ref idle = k_on_subscription(shared, k_steps(s_join(k_job(NULL))));
    k_ref first = k_launch_in(idle, k_scope_of(NULL));
    k_ref emitter =
        k_launch(k_scope_of(NULL), KCTS_START_DEFAULT,
                 k_function_of(K_IN_SCOPE | K_GIVES_UNIT,
                               k_steps(s_repeat(2, k_steps(s_emit_to(shared, k_unit()))))));
    k_run_all();
    k_cancel(first, NULL);
    k_start_rival_steps(k_steps(s_cancel(emitter)));
    k_run_next();
    k_join_rival();
    k_run_all();
    k_ref second = k_launch_in(idle, k_scope_of(NULL));
    k_run_all();
    k_log_value("try-emit", k_try_emit(shared, k_unit()));
    k_cancel(second, NULL);
    k_run_all();
}

static void cancel_against_room_for_an_emit(void) {
    k_race(cancel_against_room_for_an_emit_round);
}

static k_ref continuation;
static k_result rivals_resume;

static void resume_as_the_rival(void) {
    rivals_resume = K_TRY(core, resume_with(continuation, k_return(k_int(2))));
}

static void two_resumes_after_a_cancel_round(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    k_cancel_continuation(continuation, k_cancellation("stop"));
    k_start_rival(resume_as_the_rival);
    k_result own = K_TRY(core, resume_with(continuation, k_return(k_int(1))));
    k_join_rival();
    k_log_int("refused", k_is_thrown(own) + k_is_thrown(rivals_resume));
}

static void two_resumes_after_a_cancel(void) {
    k_race(two_resumes_after_a_cancel_round);
}

static const k_case cases[] = {
    {"race/waiters/cancel-against-a-new-sender", "RACE-4 CHANNEL-23",
     "context threads dispatchers jobs builders channels", cancel_against_a_new_sender, NULL,
     "main  send         cancelled\n"
     "main  undelivered  1\n"
     "main  receive      failed\n"},
    {"race/waiters/cancel-against-room-for-an-emit", "SHARED-5 SHARED-8",
     "context threads dispatchers jobs builders flows shared-flows",
     cancel_against_room_for_an_emit, NULL, "main  try-emit  false\n"},
    {"race/waiters/two-resumes-after-a-cancel", "CANCELLABLE-10", "threads cancellable",
     two_resumes_after_a_cancel, NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop\n"
     "main  refused     1\n"},
};
K_RACES(cases);

/* Which exception a send to a closed channel throws, if there is more than one. */
#include <case.h>

static void cancelled_sender(void) {
    k_refs channels =
        k_list(k_channel(KCTS_UNLIMITED, KCTS_DROP_OLDEST),
               k_channel(KCTS_UNLIMITED, KCTS_DROP_LATEST), k_channel(1, KCTS_DROP_OLDEST),
               k_channel(1, KCTS_DROP_LATEST), k_channel(KCTS_CONFLATED, KCTS_SUSPEND));
    for (size_t i = 0; i < channels.count; i++) {
        k_must(k_try_close(channels.items[i], k_error("cause")));
        k_calls("send", k_steps(s_cancel_self(), s_send(channels.items[i], k_int(1))));
        k_run_all();
    }
}

static void throwing_callback(void) {
    static const kcts_overflow policies[] = {KCTS_SUSPEND, KCTS_DROP_OLDEST};
    for (size_t i = 0; i < sizeof policies / sizeof *policies; i++) {
        k_ref channel = k_channel_with(1, policies[i], k_steps(s_throw("error")));
        k_must(k_try_close(channel, k_error("cause")));
        k_ref sender = k_async(k_scope_of(NULL), KCTS_START_DEFAULT,
                               k_function_of(K_IN_SCOPE, k_steps(s_send(channel, k_int(1)))));
        k_run_all();
        k_ref thrown = k_original(k_must(k_get_completion_exception(sender)));
        k_log_value("suppressed", k_suppressed(thrown, 0));
    }
}

static const k_case cases[] = {
    {"channel/refused/cancelled-sender-under-a-policy-that-drops", "CHANNEL-27",
     "context dispatchers jobs builders channels", cancelled_sender, NULL,
     "main  send  cancelled\n"
     "main  send  cancelled\n"
     "main  send  thrown cause\n"
     "main  send  thrown cause\n"
     "main  send  thrown cause\n"},
    {"channel/refused/callbacks-exception-suppresses-the-cause", "CHANNEL-27",
     "exceptions context dispatchers jobs builders job-helpers channels", throwing_callback, NULL,
     "main  suppressed  cause\n"
     "main  suppressed  cause\n"},
};
K_CASES(cases);

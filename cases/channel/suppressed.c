/* What is kept beside the exception of an onUndeliveredElement that throws. */
#include <case.h>

/* The cause, and how many exceptions are suppressed. */
static void log_inside(k_ref exception) {
    size_t count = 0;
    while (k_suppressed(exception, count))
        count++;
    k_log_value("cause", k_cause(exception));
    k_log_int("suppressed", (int64_t)count);
}

/* Each element is the exception that the callback throws for it. */
static void later_exceptions_of_a_cancel(void) {
    k_ref channel = k_channel_with(3, KCTS_SUSPEND, k_steps(s_rethrow(k_it)));
    k_try_send(channel, k_error("oldest"));
    k_try_send(channel, k_error("middle"));
    k_try_send(channel, k_error("newest"));
    k_result result = k_cancel_channel(channel, NULL);
    if (k_is_thrown(result))
        log_inside(result.handle);
}

static k_result sends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, send(k_lookup("channel"), k_int(1), f->self)));
    if (k_is_thrown(in))
        k_log_value("suppressed", k_suppressed(k_original(in.handle), 0));
    return k_return_unit();
}

static void cause_of_a_refusal(void) {
    const kcts_overflow policies[] = {KCTS_SUSPEND, KCTS_DROP_OLDEST, KCTS_DROP_LATEST};
    k_ref cause = k_error("cause");
    for (size_t i = 0; i < 3; i++) {
        k_ref channel = k_channel_with(1, policies[i], k_steps(s_throw("error")));
        k_must(k_try_close(k_named("channel", channel), cause));
        k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED, k_scope_block(sends));
        k_run_all();
    }
}

static const k_case cases[] = {
    {"channel/suppressed/later-exceptions-of-a-cancel", "CHANNEL-35 CHANNEL-39",
     "exceptions channels", later_exceptions_of_a_cancel, NULL,
     "main  cause       newest\n"
     "main  suppressed  2\n"},
    {"channel/suppressed/cause-of-a-refusal", "CHANNEL-39",
     "exceptions context dispatchers jobs builders channels", cause_of_a_refusal, NULL,
     "main  suppressed  cause\n"
     "main  suppressed  cause\n"
     "main  suppressed  cause\n"},
};
K_CASES(cases);

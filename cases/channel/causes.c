/* Which exception a channel gives, and what lies inside it. */
#include <case.h>

static void log_parts(const char *kind, k_ref result) {
    k_log_value(kind, K_GET(channels, result_is_closed(result)));
    k_log_value("exception", K_GET(channels, result_exception(result)));
}

static void only_a_closed_result_has_one(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    log_parts("empty", k_try_receive(channel));
    log_parts("sent", k_try_send(channel, k_error("element")));
    log_parts("full", k_try_send(channel, k_int(2)));
    log_parts("received", k_try_receive(channel));
    k_must(k_cancel_channel(channel, k_cancellation("stop")));
    log_parts("cancelled", k_try_receive(channel));
}

/* A log counts a copy of an exception as the exception, so these compare for themselves. */
static void log_if_the_cause(const char *kind, k_ref exception) {
    k_log_bool(kind, k_same(exception, k_lookup("cause")));
}

static k_result sends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, send(k_lookup("channel"), k_int(1), f->self)));
    log_if_the_cause("send", in.handle);
    return k_return_unit();
}

static k_result receives(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive(k_lookup("channel"), f->self)));
    log_if_the_cause("receive", in.handle);
    return k_return_unit();
}

static k_result receives_catching(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive_catching(k_lookup("channel"), f->self)));
    log_if_the_cause("catching", K_GET(channels, result_exception(k_must(in))));
    return k_return_unit();
}

static void is_the_very_object(void) {
    k_ref channel = k_named("channel", k_channel(KCTS_CONFLATED, KCTS_SUSPEND));
    k_must(k_try_close(channel, k_error("cause")));
    k_body *const calls[] = {sends, receives, receives_catching};
    for (size_t i = 0; i < 3; i++) {
        k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED, k_scope_block(calls[i]));
        k_run_all();
    }
}

static void log_what_cancel_wraps(k_ref thrown) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_rethrow(thrown)));
    k_try_send(channel, k_int(1));
    k_result result = k_cancel_channel(channel, NULL);
    k_log_outcome("cancel", result);
    if (k_is_thrown(result))
        k_log_value("cause", k_cause(result.handle));
}

static void wrapper_holds_what_the_callback_threw(void) {
    log_what_cancel_wraps(k_error("error"));
    log_what_cancel_wraps(k_cancellation("stop"));
}

static void handler_runs_after_a_throwing_callback(void) {
    k_ref channel = k_channel_with(1, KCTS_SUSPEND, k_steps(s_throw("error")));
    k_must(k_invoke_on_close(channel, k_steps(s_log_cause("handler", k_it))));
    k_try_send(channel, k_int(1));
    k_log_outcome("cancel", k_cancel_channel(channel, NULL));
}

/* The close's cause is the action's exception, or a cancellation that has it as its cause. */
static void log_why_consuming_ends(k_ref thrown) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_try_send(channel, k_int(1));
    k_calls("consume", k_steps(s_consume_each(channel, k_steps(s_rethrow(thrown)))));
    k_run_all();
    k_ref cause = K_GET(channels, result_exception(k_try_receive(channel)));
    k_log_value("cause", !cause || k_same(cause, thrown) ? cause : k_cause(cause));
}

static void consume_each_cancels_with_the_exception(void) {
    log_why_consuming_ends(k_error("error"));
    log_why_consuming_ends(k_cancellation("stop"));
}

static const k_case cases[] = {
    {"channel/causes/only-a-closed-result-has-one", "CHANNEL-41 CHANNEL-21", "channels",
     only_a_closed_result_has_one, NULL,
     "main  empty      false\n"
     "main  exception  null\n"
     "main  sent       false\n"
     "main  exception  null\n"
     "main  full       false\n"
     "main  exception  null\n"
     "main  received   false\n"
     "main  exception  null\n"
     "main  cancelled  true\n"
     "main  exception  stop\n"},
    {"channel/causes/is-the-very-object", "CHANNEL-44",
     "context dispatchers jobs builders channels", is_the_very_object, NULL,
     "main  send      true\n"
     "main  receive   true\n"
     "main  catching  true\n"},
    {"channel/causes/wrapper-holds-what-the-callback-threw", "CHANNEL-26", "exceptions channels",
     wrapper_holds_what_the_callback_threw, NULL,
     "main  cancel  thrown Throwable#1\n"
     "main  cause   error\n"
     "main  cancel  thrown Throwable#2\n"
     "main  cause   stop\n"},
    {"channel/causes/handler-runs-after-a-throwing-callback", "CHANNEL-29", "channels",
     handler_runs_after_a_throwing_callback, NULL,
     "main  handler  cancelled\n"
     "main  cancel   thrown Throwable#1\n"},
    {"channel/causes/consume-each-cancels-with-the-exception", "CHANNEL-34",
     "exceptions context dispatchers jobs builders channels",
     consume_each_cancels_with_the_exception, NULL,
     "main  consume  thrown error\n"
     "main  cause    error\n"
     "main  consume  cancelled\n"
     "main  cause    stop\n"},
};
K_CASES(cases);

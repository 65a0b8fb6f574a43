/* What case/calls.h declares. */
#include "host.h"

static host_text describe_cause(k_ref cause) {
    int64_t kind;
    bool is_plain = host_inspect(cause, &kind) == KCTS_EXCEPTION && kind == KCTS_CANCELLATION;
    return is_plain ? (host_text){"cancelled"} : host_describe(cause);
}

static void log_words(const char *kind, const char *first, const char *second) {
    char detail[HOST_DETAIL_SIZE];
    snprintf(detail, sizeof detail, "%s %.200s", first, second);
    k_log_name(kind, detail);
}

void k_log_cause(const char *kind, k_ref cause) {
    k_log_name(kind, describe_cause(cause).text);
}

void k_log_ending(const char *kind, k_result result) {
    int64_t word;
    if (k_is_thrown(result) && host_inspect(result.handle, &word) && word == KCTS_CANCELLATION)
        k_log_name(kind, "cancelled");
    else
        k_log_result(kind, result);
}

int64_t k_as_number(k_ref number) {
    int64_t word;
    return host_inspect(number, &word) == KCTS_BOX ? word : -1;
}

void k_log_number(const char *kind, k_ref number) {
    int64_t word;
    if (host_inspect(number, &word) == KCTS_BOX)
        k_log_int(kind, word);
    else
        k_log_value(kind, number);
}

void k_log_channel_result(const char *kind, k_ref result) {
    k_ref cause = NULL;
    if (K_ASK(channels, result_is_success(result)))
        k_log_result(kind, K_TRY(channels, result_value(result)));
    else if (!K_ASK(channels, result_is_closed(result)))
        k_log_name(kind, "failed");
    else if (!(cause = K_GET(channels, result_exception(result))))
        k_log_name(kind, "closed");
    else
        log_words(kind, "closed", describe_cause(cause).text);
}

void k_log_channel_state(const char *kind, k_ref channel) {
    char detail[HOST_DETAIL_SIZE];
    bool is_empty = K_ASK(channels, is_empty(channel));
    bool for_send = K_ASK(channels, is_closed_for_send(channel));
    bool for_receive = K_ASK(channels, is_closed_for_receive(channel));
    snprintf(detail, sizeof detail, "%s%s%s", is_empty ? ",empty" : "",
             for_send ? ",closed-for-send" : "", for_receive ? ",closed-for-receive" : "");
    k_log_name(kind, *detail ? detail + 1 : "has-elements");
}

typedef struct listing {
    const char *kind;
    bool is_empty;
} listing;

static k_result log_item(void *data, const k_ref *arguments) {
    listing *self = data;
    self->is_empty = false;
    k_log_value(self->kind, arguments[0]);
    return k_return_unit();
}

void k_log_list(const char *kind, k_ref list) {
    listing *self = host_persist(&(listing){kind, true}, sizeof *self);
    K_DO(lists, for_each(list, k_lambda_with(log_item, self)));
    if (self->is_empty)
        k_log_name(kind, "empty");
}

static k_ref scope_on(k_ref dispatcher, k_ref job) {
    return k_plus(k_plus(job, k_logging_handler("reported")), dispatcher);
}

k_ref k_scope_of(k_ref job) {
    return scope_on(k_queue_dispatcher("queue"), job);
}

k_ref k_timed_scope_of(k_ref job) {
    host_silence_clock();
    return scope_on(k_clock_dispatcher("clock"), job);
}

k_ref k_call_in(const char *kind, k_ref scope, k_code code) {
    return k_launch(scope, KCTS_START_UNDISPATCHED,
                    k_function_of(K_IN_SCOPE, k_steps(s_log_ending(kind, code))));
}

void k_proceed(void) {
    k_resume(k_unpark(), k_unit());
    k_run_all();
}

void k_pass_until(int64_t milliseconds) {
    k_run_all();
    while (host_clock_now() < milliseconds) {
        k_advance(1);
        k_run_all();
    }
    k_log_int("time", milliseconds);
}

static _Thread_local const char *thread_local_name;

static k_result set_thread_local(void *name, const k_ref *arguments) {
    (void)arguments;
    const char *before = thread_local_name;
    thread_local_name = name;
    return k_return(before ? k_string(before) : NULL);
}

static k_result restore_thread_local(void *unused, const k_ref *arguments) {
    (void)unused;
    thread_local_name = arguments[1] ? host_as_string(arguments[1]) : NULL;
    return k_return_unit();
}

k_ref k_thread_local_element(const char *name, k_ref key) {
    return k_named(
        name, K_GET(thread_elements, element_new(key, k_lambda_with(set_thread_local, (void *)name),
                                                 k_lambda_with(restore_thread_local, NULL))));
}

void k_log_thread_local(const char *kind) {
    k_log_name(kind, thread_local_name ? thread_local_name : "null");
}

void host_reset_thread_local(void) {
    thread_local_name = NULL;
}

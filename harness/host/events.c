/* Prints events. One call prints one line, so threads cannot mix theirs. */
#include "host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Under the host's lock. */
static host_list gathered;
static _Atomic bool gathering;

void k_gather_events(void) {
    gathering = true;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void k_log_gathered(void) {
    gathering = false;
    if (gathered.end > 0)
        qsort(gathered.items, gathered.end, sizeof *gathered.items, by_text);
    for (char *event; (event = host_shift(&gathered)); free(event))
        k_log(event);
}

void host_reset_events(void) {
    gathering = false;
    while (gathered.end > 0)
        free(host_shift(&gathered));
}

static void gather(const char *kind, const char *detail) {
    char text[2 * HOST_DETAIL_SIZE];
    snprintf(text, sizeof text, "%s%s%s", kind, *detail ? " " : "", detail);
    host_lock();
    host_push(&gathered, host_must(strdup(text)));
    host_unlock();
}

void host_event(const char *kind, const char *detail) {
    if (gathering) {
        gather(kind, detail);
        return;
    }
    char line[2 * HOST_DETAIL_SIZE];
    snprintf(line, sizeof line, "kcts: event %s %s%s%s\n", host_thread_name(), kind,
             *detail ? " " : "", detail);
    host_step_to_log();
    host_print(line);
}

void k_log(const char *kind) {
    host_event(kind, "");
}

void k_log_value(const char *kind, k_ref value) {
    host_event(kind, host_describe(value).text);
}

void k_log_result(const char *kind, k_result result) {
    host_event(kind, host_describe_result(result).text);
}

void k_log_outcome(const char *kind, k_result result) {
    host_event(kind, k_is_value(result) ? "returned" : host_describe_result(result).text);
}

void k_log_int(const char *kind, int64_t number) {
    char detail[HOST_DETAIL_SIZE];
    snprintf(detail, sizeof detail, "%" PRId64, number);
    host_event(kind, detail);
}

void k_log_bool(const char *kind, bool flag) {
    host_event(kind, flag ? "true" : "false");
}

void k_log_string(const char *kind, const char *text) {
    char detail[HOST_DETAIL_SIZE];
    snprintf(detail, sizeof detail, "\"%s\"", text);
    host_event(kind, detail);
}

void k_log_name(const char *kind, const char *name) {
    host_event(kind, name);
}

void k_log_message(const char *kind, k_ref exception) {
    char message[HOST_DETAIL_SIZE - 2] = "";
    K_DO(exceptions, message(exception, message, sizeof message));
    k_log_string(kind, message);
}

static void log_flags(const char *kind, bool active, bool completed, bool cancelled) {
    char detail[HOST_DETAIL_SIZE];
    snprintf(detail, sizeof detail, "%s%s%s", active ? ",active" : "",
             completed ? ",completed" : "", cancelled ? ",cancelled" : "");
    host_event(kind, *detail ? detail + 1 : "none");
}

void k_log_continuation_state(const char *kind, k_ref continuation) {
    log_flags(kind, K_ASK(cancellable, is_active(continuation)),
              K_ASK(cancellable, is_completed(continuation)),
              K_ASK(cancellable, is_cancelled(continuation)));
}

void k_log_job_state(const char *kind, k_ref job) {
    log_flags(kind, K_ASK(jobs, is_active(job)), K_ASK(jobs, is_completed(job)),
              K_ASK(jobs, is_cancelled(job)));
}

static k_result log_first(void *kind, const k_ref *arguments) {
    k_log_value(kind, arguments[0]);
    return k_return_unit();
}

const kcts_lambda *k_logger(const char *kind) {
    return k_lambda_with(log_first, (void *)kind);
}

static k_result log_second(void *kind, const k_ref *arguments) {
    return log_first(kind, arguments + 1);
}

k_ref k_logging_handler(const char *kind) {
    return k_exception_handler(k_lambda_with(log_second, (void *)kind));
}

static k_result log_completion(k_result result) {
    k_log_result("completion", result);
    return k_return_unit();
}

k_ref k_completion(k_ref context) {
    return k_continuation(context, log_completion);
}

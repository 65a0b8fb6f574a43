#include "hooks.h"

#include <string.h>

static bool is_of_a_hook(const struct event *event) {
    static const char *const kinds[] = {"schedule", "unschedule", "set-timeout", "clear-timeout"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(event->kind, kinds[i]) == 0)
            return true;
    return false;
}

static void filter_log(struct log *log) {
    struct log kept = {0};
    for (size_t i = 0; i < log->count; i++)
        if (!is_of_a_hook(&log->events[i]))
            log_add(&kept, &log->events[i]);
    log_free(log);
    *log = kept;
}

static void filter_marks(struct pattern *pattern) {
    size_t count = 0;
    for (size_t i = 0; i < pattern->mark_count; i++) {
        struct mark mark = pattern->marks[i];
        if (is_of_a_hook(&pattern->log.events[mark.line])) {
            strings_free(&mark.arguments);
            continue;
        }
        for (size_t line = 0; line < pattern->marks[i].line; line++)
            mark.line -= is_of_a_hook(&pattern->log.events[line]);
        pattern->marks[count++] = mark;
    }
    pattern->mark_count = count;
}

void hooks_leave_out(struct test_case *test) {
    for (size_t i = 0; i < test->log_count; i++)
        filter_log(&test->logs[i]);
    for (size_t i = 0; i < test->pattern_count; i++) {
        filter_marks(&test->patterns[i]);
        filter_log(&test->patterns[i].log);
    }
}

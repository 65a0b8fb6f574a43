#include "details.h"

#include <stdlib.h>

enum {
    FRAMES_SHOWN = 12
};

static void print_stack(FILE *out, const struct strings *stack) {
    for (size_t i = 0; i < stack->count && i < FRAMES_SHOWN; i++)
        fprintf(out, "      %s\n", stack->items[i]);
    if (stack->count > FRAMES_SHOWN)
        fprintf(out, "      (%zu more frames in the results file)\n", stack->count - FRAMES_SHOWN);
}

static bool holds(const struct log *log, const struct event *event) {
    for (size_t i = 0; i < log->count; i++)
        if (event_equal(&log->events[i], event))
            return true;
    return false;
}

static bool is_unexpected(const struct exception *exception, const struct attempt *attempt) {
    const struct log *expected = attempt_expected(attempt);
    size_t first = log_difference(expected, &attempt->actual).index;
    for (size_t i = first; i < attempt->actual.count; i++) {
        const struct event *event = &attempt->actual.events[i];
        if (exception_is_in(exception, event) && (i == first || !holds(expected, event)))
            return true;
    }
    return false;
}

void print_evidence(FILE *out, const struct attempt *attempt, bool twins) {
    const struct evidence *evidence = &attempt->evidence;
    const struct exception *unlinked = evidence_linkage_error(evidence);
    if (unlinked) {
        print_stack(out, &unlinked->site.stack);
        return;
    }
    for (size_t i = 0; i < evidence->exception_count; i++) {
        const struct exception *exception = &evidence->exceptions[i];
        const char *entry = exception->site.entry;
        if (is_unexpected(exception, attempt)) {
            fprintf(out, "\n  %s%s%s%s is %s\n", exception->name, entry ? ", from " : "",
                    entry ? entry : "", entry ? "," : "", exception->text);
            print_stack(out, &exception->site.stack);
        }
    }
    if (evidence->stopped) {
        const char *entry = evidence->stop.entry;
        if (twins && !entry)
            fputs("\n  Its main thread stopped here:\n", out);
        else
            fprintf(out, "\n  It stopped in %s.\n", entry ? entry : "no entry of the adapter");
        print_stack(out, &evidence->stop.stack);
    }
    if (attempt->entry && !attempt->fault)
        fprintf(out,
                attempt->was_refused ? "\n  It ended early, at a refusal in %s.\n"
                                     : "\n  It ended early, as the adapter lacks %s.\n",
                attempt->entry);
}

void print_traces(FILE *out, const struct style *style, const struct run *run) {
    for (size_t i = 0; i < run->count; i++) {
        const struct attempt *attempt = &run->results[i].attempt;
        char *text = excerpt_text(&attempt->trace);
        if (*text) {
            fprintf(out, "\n%sTRACE %s%s\n", style->bold, attempt->test->id, style->reset);
            print_indented(out, "  ", text);
        }
        free(text);
    }
}

#include "compare.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_BY_SIDE_LIMIT = 90, /* Columns for the two logs together. */
    FIELD_LIMIT = 200,       /* Bytes shown of a thread, a kind or a detail. */
    PADDING_LIMIT = 24,
    ROWS_BEFORE = 12,
    ROWS_AFTER = 24
};

struct columns {
    size_t thread, kind;
};

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static void widen(struct columns *columns, const struct log *log) {
    for (size_t i = 0; i < log->count; i++) {
        size_t thread = strlen(log->events[i].thread);
        size_t kind = strlen(log->events[i].kind);
        columns->thread = larger(columns->thread, thread > PADDING_LIMIT ? 0 : thread);
        columns->kind = larger(columns->kind, kind > PADDING_LIMIT ? 0 : kind);
    }
}

static char *cell(const struct event *event, struct columns columns) {
    if (!event)
        return copy("");
    char *whole = format("%-*s  %-*s  %s", (int)columns.thread, event->thread, (int)columns.kind,
                         event->kind, event->detail);
    char *text = text_shorten(text_trim(whole), FIELD_LIMIT);
    free(whole);
    return text;
}

void print_log(FILE *out, const char *prefix, const struct log *log) {
    struct columns columns = {0};
    widen(&columns, log);
    for (size_t i = 0; i < log->count; i++) {
        char *text = cell(&log->events[i], columns);
        fprintf(out, "%s%s\n", prefix, text);
        free(text);
    }
    if (log->count == 0)
        fprintf(out, "%s(no events)\n", prefix);
}

/* A row as it is printed. */
struct shown {
    char *expected, *actual;
    char number[24]; /* Of the expected event. */
    char mark;       /* ' ' equal, '!' changed, '-' only expected, '+' only actual. */
    bool first;
};

static void print_beside(FILE *out, const struct style *style, const struct shown *row,
                         size_t width, bool unreached) {
    bool equal = row->mark == ' ';
    const char *actual = row->mark != '-' ? row->actual : unreached ? "(not reached)" : "(missing)";
    fprintf(out, "  %s%c%s %3s  %s%s%s%*s  %c  %s%s%s\n", style->bold, row->first ? '>' : ' ',
            style->reset, row->number, equal ? "" : style->green, row->expected, style->reset,
            (int)(width - text_width(row->expected)), "", equal ? '|' : row->mark,
            equal ? "" : style->red, actual, style->reset);
}

static void print_unified(FILE *out, const struct style *style, const struct shown *row) {
    bool equal = row->mark == ' ';
    char pointer = row->first ? '>' : ' ';
    if (row->mark != '+') {
        fprintf(out, "  %c %3s %s%c %s%s\n", pointer, row->number, equal ? "" : style->green,
                equal ? ' ' : '-', row->expected, style->reset);
        pointer = ' ';
    }
    if (row->mark == '+' || row->mark == '!')
        fprintf(out, "  %c     %s+ %s%s\n", pointer, style->red, row->actual, style->reset);
}

static char mark_of(const struct row *row) {
    if (!row->expected || !row->actual)
        return row->expected ? '-' : '+';
    return event_equal(row->expected, row->actual) ? ' ' : '!';
}

static void print_rows(FILE *out, const struct style *style, const struct shown *rows, size_t count,
                       bool cut_short, size_t skipped) {
    size_t left = strlen("expected");
    size_t right = 0;
    size_t reached = 0;
    for (size_t i = 0; i < count; i++) {
        left = larger(left, text_width(rows[i].expected));
        right = larger(right, text_width(rows[i].actual));
        reached = rows[i].mark == '-' ? reached : i + 1;
    }
    bool beside = left + right <= SIDE_BY_SIDE_LIMIT;
    const char *actual = cut_short ? "actual, so far" : "actual";
    if (beside)
        fprintf(out, "         %s%-*s     %s%s\n", style->dim, (int)left, "expected", actual,
                style->reset);
    else
        fprintf(out, "        %s- expected, + %s%s\n", style->dim, actual, style->reset);
    if (skipped)
        fprintf(out, "         (%zu equal events before these)\n", skipped);
    for (size_t i = 0; i < count; i++) {
        if (beside)
            print_beside(out, style, &rows[i], left, cut_short && i >= reached);
        else
            print_unified(out, style, &rows[i]);
    }
}

void print_comparison(FILE *out, const struct style *style, const struct log *expected,
                      const struct log *actual, bool cut_short) {
    struct columns columns = {0};
    widen(&columns, expected);
    widen(&columns, actual);
    size_t total = 0;
    struct row *rows = log_align(expected, actual, &total);
    size_t first = log_difference(expected, actual).index;
    size_t start = first > ROWS_BEFORE + 1 ? first - ROWS_BEFORE : 0;
    size_t count = (total > first + ROWS_AFTER + 1 ? first + ROWS_AFTER : total) - start;
    struct shown *shown = allocate(count, sizeof *shown);
    for (size_t i = 0; i < count; i++) {
        const struct row *row = &rows[start + i];
        shown[i] = (struct shown){.expected = cell(row->expected, columns),
                                  .actual = cell(row->actual, columns),
                                  .mark = mark_of(row),
                                  .first = start + i == first};
        if (row->expected)
            snprintf(shown[i].number, sizeof shown[i].number, "%td",
                     row->expected - expected->events + 1);
    }
    print_rows(out, style, shown, count, cut_short, start);
    if (total > start + count || actual->dropped)
        fprintf(out, "         (%zu more events)\n", total - start - count + actual->dropped);
    for (size_t i = 0; i < count; i++) {
        free(shown[i].expected);
        free(shown[i].actual);
    }
    free(shown);
    free(rows);
}

/* Such as `completion "x"` on main. Past the log's end, there is no event to speak of. */
static char *phrase(const struct log *log, size_t index, bool with_thread) {
    if (index >= log->count)
        return copy("an event");
    const struct event *event = &log->events[index];
    char *whole = format("`%s%s%s`%s%s", event->kind, *event->detail ? " " : "", event->detail,
                         with_thread ? " on " : "", with_thread ? event->thread : "");
    char *text = text_shorten(whole, FIELD_LIMIT);
    free(whole);
    return text;
}

char *describe_difference(const struct log *expected, const struct log *actual) {
    struct difference difference = log_difference(expected, actual);
    size_t index = difference.index;
    bool paired = index < expected->count && index < actual->count;
    const char *wanted_thread = paired ? expected->events[index].thread : "";
    const char *got_thread = paired ? actual->events[index].thread : "";
    bool threads = strcmp(wanted_thread, got_thread) != 0 && difference.kind != DIFFERENCE_THREAD;
    char *wanted = phrase(expected, index, threads);
    char *got = phrase(actual, index, threads);
    char *text = NULL;
    size_t number = index + 1;
    if (difference.kind == DIFFERENCE_ORDER)
        text = format("Wrong order at step %zu: %s came before %s.", number, got, wanted);
    else if (difference.kind == DIFFERENCE_THREAD)
        text = format("Wrong thread at step %zu: %s ran on %s, not on %s.", number, got, got_thread,
                      wanted_thread);
    else if (difference.kind == DIFFERENCE_VALUE)
        text = format("Wrong value at step %zu: expected %s, got %s.", number, wanted, got);
    else if (difference.kind == DIFFERENCE_MISSING && paired)
        text = format("Missing event at step %zu: expected %s, but %s came next.", number, wanted,
                      got);
    else if (difference.kind == DIFFERENCE_MISSING)
        text = format("Missing event at step %zu: expected %s, but the log ends.", number, wanted);
    else if (difference.kind == DIFFERENCE_EXTRA)
        text = format("Extra event at step %zu: %s was not expected.", number, got);
    free(wanted);
    free(got);
    return text;
}

#include "explored.h"

#include <stdlib.h>
#include <string.h>

enum {
    COLUMN = 36,
    PLACES_SHOWN = 3
};

static size_t schedules_of(const struct attempt *attempt) {
    return attempt->tally.rounds + (attempt->exploration.coming.text != NULL);
}

static const char *extent_of(const struct attempt *attempt) {
    return attempt->exploration.extent ? attempt->exploration.extent : "stopped";
}

static bool is_unseen(const struct attempt *attempt, size_t log) {
    return !attempt->tally.allowed || attempt->tally.allowed[log] == 0;
}

static size_t count_unseen(const struct attempt *attempt) {
    size_t count = 0;
    for (size_t i = 0; i < attempt->test->log_count; i++)
        count += is_unseen(attempt, i);
    return count;
}

static bool has_passed(const struct result *result) {
    return result->attempt.exploration.began && result->attempt.verdict == VERDICT_PASS;
}

void print_extent(FILE *out, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    if (!has_passed(result))
        return;
    const char *extent = extent_of(attempt);
    size_t count = schedules_of(attempt);
    fprintf(out, "  (%zu schedule%s, %s", count, count == 1 ? "" : "s",
            strcmp(extent, "limit") == 0 ? "cut short by a limit" : extent);
    const char *before = "; never gave allowed log ";
    for (size_t i = 0; strcmp(extent, "replayed") != 0 && i < attempt->test->log_count; i++) {
        if (is_unseen(attempt, i)) {
            fprintf(out, "%s%zu", before, i + 1);
            before = ", ";
        }
    }
    fputc(')', out);
}

/* The column of the turn's thread. The threads stand in the order of their numbers. */
static int indent_of(const struct trail *trail, const struct turn *turn) {
    int lower = 0;
    for (size_t i = 0; i < trail->count; i++) {
        size_t first = 0;
        while (trail->turns[first].thread != trail->turns[i].thread)
            first++;
        lower += first == i && trail->turns[i].thread < turn->thread;
    }
    return 4 + lower * COLUMN;
}

static void print_headings(FILE *out, const struct trail *trail) {
    for (int indent = 4, column = 0;; indent += COLUMN) {
        const struct turn *turn = trail->turns;
        while (turn < trail->turns + trail->count && indent_of(trail, turn) != indent)
            turn++;
        if (turn == trail->turns + trail->count)
            break;
        column += fprintf(out, "%*s%s", indent - column, "", turn->name);
    }
    fputc('\n', out);
}

/* A frame reads FUNCTION at PATH:LINE (MODULE). One in the C++ library's headers says little. */
static void print_places(FILE *out, int indent, const struct strings *stack) {
    for (size_t i = 0, shown = 0; i < stack->count && shown < PLACES_SHOWN; i++) {
        const char *frame = stack->items[i];
        const char *at = strstr(frame, " at "), *module = strrchr(frame, '(');
        if (strstr(frame, "/include/c++/") || strstr(frame, "(libstdc++.so") ||
            strstr(frame, "(libc++.so"))
            continue;
        shown++;
        if (!at || !module || module < at) {
            fprintf(out, "%*s  %s\n", indent, "", frame);
            continue;
        }
        const char *slash = memrchr(at, '/', (size_t)(module - at));
        const char *file = slash ? slash + 1 : at + strlen(" at ");
        fprintf(out, "%*s  %.*s%.*s\n", indent, "", (int)(module - file), file, (int)(at - frame),
                frame);
    }
}

void print_schedule(FILE *out, const struct attempt *attempt) {
    const struct trail *trail = exploration_trail(&attempt->exploration);
    if (!trail->text)
        return;
    fprintf(out, "\n  The schedule %s:\n", trail->text);
    print_headings(out, trail);
    size_t logged = 0;
    for (const struct turn *turn = trail->turns; turn < trail->turns + trail->count; turn++) {
        int indent = indent_of(trail, turn);
        if (turn->omitted) {
            fprintf(out, "    (%zu more turns)\n", turn->omitted);
            logged = turn->events;
        }
        for (; logged < turn->events && logged < attempt->actual.count; logged++) {
            const struct event *event = &attempt->actual.events[logged];
            fprintf(out, "%*slogs %s%s%s\n", indent, "", event->kind, *event->detail ? " " : "",
                    event->detail);
        }
        fprintf(out, "%*s%s%s%s\n", indent, "", turn->why, turn->entry ? ", in " : "",
                turn->entry ? turn->entry : "");
        print_places(out, indent, &turn->stack);
    }
}

void print_exploration_summary(FILE *out, const struct run *run) {
    const struct exploring *exploring = &run->options.implementation.exploring;
    if (!exploring->on || exploring->schedule)
        return;
    size_t schedules = 0, passed = 0, exhausted = 0, unseen = 0;
    for (const struct result *each = run->results; each < run->results + run->count; each++) {
        schedules += schedules_of(&each->attempt);
        passed += has_passed(each);
        exhausted += has_passed(each) && exploration_is_exhausted(&each->attempt.exploration);
        unseen += has_passed(each) ? count_unseen(&each->attempt) : 0;
    }
    fprintf(
        out,
        "Explored %zu schedules. Of the races that never went wrong, %zu of %zu exhausted %zu preemption%s.\n",
        schedules, exhausted, passed, exploring->preemptions,
        exploring->preemptions == 1 ? "" : "s");
    if (unseen)
        fprintf(out, "Allowed logs that no schedule gave, which --verbose shows: %zu.\n", unseen);
}

static json_t *of_turn(const struct turn *turn) {
    json_t *stack = json_array();
    for (size_t i = 0; i < turn->stack.count; i++)
        json_array_append_new(stack, json_string(turn->stack.items[i]));
    return json_pack("{s:I, s:s, s:I, s:s?, s:s, s:o}", "thread", (json_int_t)turn->thread, "name",
                     turn->name, "events", (json_int_t)turn->events, "entry", turn->entry, "why",
                     turn->why, "stack", stack);
}

json_t *with_exploration(json_t *race, const struct run *run, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    const struct exploring *exploring = &run->options.implementation.exploring;
    if (!exploring->on || !json_is_object(race))
        return race;
    const struct trail *trail =
        result_failed(result) ? exploration_trail(&attempt->exploration) : &(struct trail){0};
    json_t *unseen = json_array(), *turns = json_array();
    for (size_t i = 0; i < attempt->test->log_count; i++)
        if (is_unseen(attempt, i))
            json_array_append_new(unseen, json_integer((json_int_t)i));
    for (size_t i = 0; i < trail->count; i++)
        json_array_append_new(turns, of_turn(&trail->turns[i]));
    json_t *more = json_pack(
        "{s:I, s:I, s:b, s:b, s:s, s:o, s:s?, s:o}", "schedules", (json_int_t)schedules_of(attempt),
        "preemptions", (json_int_t)exploring->preemptions, "sync_only", exploring->sync_only,
        "exhausted", exploration_is_exhausted(&attempt->exploration), "extent", extent_of(attempt),
        "unseen", unseen, "schedule", trail->text, "turns", turns);
    return must(json_object_update_new(race, more) == 0 ? race : NULL);
}

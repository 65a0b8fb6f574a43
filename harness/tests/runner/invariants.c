#include "invariants.h"

#include "judging/known_update.h"
#include "output/compare.h"

#include "judging/manner.h"
#include "sweeps/sweep.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: broken invariant: %s\n", __FILE__, line, condition);
        abort();
    }
}

const struct catalog *sample_catalog(void) {
    static struct event events[] = {{"main", "enter", "", false},
                                    {"t1", "done", "value \"a b\"", false},
                                    {"main", "won", "1", false},
                                    {"main", "won", "2", false}};
    static struct log logs[] = {{.events = events, .count = 1},
                                {.events = events, .count = 2},
                                {.events = events + 2, .count = 1},
                                {.events = events + 3, .count = 1}};
    static struct test_case cases[] = {
        {.id = "a/one", .logs = logs, .log_count = 1},
        {.id = "a/two", .logs = logs + 1, .log_count = 1},
        {.id = "b/race", .logs = logs + 2, .log_count = 2, .race = true}};
    static char *capabilities[] = {"core", "probes"};
    static const struct catalog catalog = {.capabilities = {capabilities, COUNT_OF(capabilities)},
                                           .cases = cases,
                                           .case_count = COUNT_OF(cases)};
    return &catalog;
}

void sample_session(struct session *session, const char *bytes, size_t size, size_t piece) {
    *session = (struct session){.catalog = sample_catalog()};
    for (size_t i = 0; i < session->catalog->case_count; i++)
        session_ask(session, &session->catalog->cases[i]);
    struct lines lines = {.handler = session_line, .data = session};
    for (size_t at = 0; at < size; at += piece)
        lines_feed(&lines, bytes + at, size - at < piece ? size - at : piece);
    lines_finish(&lines);
}

/* Jansson's validator is independent of the one that the runner uses. */
static void check_showable(const char *text) {
    if (!text)
        return;
    json_t *string = json_string(text);
    REQUIRE(string != NULL);
    json_decref(string);
    for (; *text; text++)
        REQUIRE((unsigned char)*text >= ' ' || *text == '\t' || *text == '\n');
}

static void check_and_free(char *text) {
    check_showable(text);
    free(text);
}

void check_alignment(const struct log *expected, const struct log *actual) {
    size_t count = 0;
    struct row *rows = log_align(expected, actual, &count);
    size_t left = 0;
    size_t right = 0;
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        const struct row *row = &rows[i];
        bool paired = row->expected && row->actual;
        REQUIRE(row->expected || row->actual);
        REQUIRE(!row->expected || row->expected == &expected->events[left++]);
        REQUIRE(!row->actual || row->actual == &actual->events[right++]);
        REQUIRE(!paired || strcmp(row->expected->kind, row->actual->kind) == 0);
        agreeing += agreeing == i && paired && event_equal(row->expected, row->actual);
    }
    free(rows);
    struct difference difference = log_difference(expected, actual);
    REQUIRE(left == expected->count && right == actual->count);
    REQUIRE(difference.index == agreeing);
    REQUIRE((difference.kind == DIFFERENCE_NONE) == log_equal(expected, actual));

    struct buffer buffer;
    print_comparison(buffer_open(&buffer), &plain_style, expected, actual, count % 2 == 0);
    check_and_free(buffer_close(&buffer));
    check_and_free(describe_difference(expected, actual));
}

static bool passed(const struct attempt *attempt) {
    return attempt->state == ATTEMPT_CLOSED && attempt->verdict == VERDICT_PASS;
}

/* Whatever the events hold, a known-failures file gives the manner back as it was written. */
static void check_manner(const struct attempt *attempt) {
    char *manner = manner_of(attempt);
    char *text = format("a/one  %s  # why", manner);
    struct known known = {0};
    REQUIRE(known_parse(&known, sample_catalog(), text, strlen(text)) == NULL);
    REQUIRE(strcmp(known.lines[0].manner, manner) == 0 && !strcmp(known.lines[0].comment, "why"));
    known_free(&known);
    free(text);
    free(manner);
}

static void check_attempt(const struct attempt *attempt, const char *bytes, size_t size) {
    const struct log *expected = attempt_expected(attempt);
    check_alignment(expected, &attempt->actual);
    check_showable(attempt->fault);
    char *diagnostics = excerpt_text(&attempt->diagnostics);
    REQUIRE(strlen(diagnostics) < EXCERPT_HEAD + 3 * EXCERPT_TAIL);
    check_and_free(diagnostics);
    if (attempt->verdict == VERDICT_FAIL)
        REQUIRE(attempt->fault || !log_equal(expected, &attempt->actual));
    if (verdict_is_failure(attempt->verdict))
        check_manner(attempt);
    if (!passed(attempt))
        return;
    REQUIRE(log_equal(expected, &attempt->actual) && !attempt->fault);
    REQUIRE(attempt->tally.forbidden_count == 0);
    REQUIRE((attempt->tally.rounds > 0) == attempt->test->race);
    for (size_t i = 0;
         i < expected->count && !memchr(bytes, '\033', size) && !memchr(bytes, '\017', size); i++)
        REQUIRE(memmem(bytes, size, expected->events[i].kind, strlen(expected->events[i].kind)));
}

size_t check_output(const char *bytes, size_t size) {
    struct session whole;
    struct session pieces;
    sample_session(&whole, bytes, size, size);
    sample_session(&pieces, bytes, size, 1 + size % 7);
    check_showable(whole.refusal);
    check_showable(whole.problem);
    check_showable(whole.hello.name);
    size_t passes = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const struct attempt *attempt = &whole.attempts[i];
        REQUIRE(attempt->state == pieces.attempts[i].state);
        REQUIRE(attempt->verdict == pieces.attempts[i].verdict);
        REQUIRE(log_equal(&attempt->actual, &pieces.attempts[i].actual));
        check_attempt(attempt, bytes, size);
        passes += passed(attempt);
    }
    REQUIRE(passes == 0 || whole.hello.name);
    session_free(&whole);
    session_free(&pieces);
    return passes;
}

bool check_sweep(const char *bytes, size_t size) {
    struct sweep sweep = {.plan = copy("ALL,=,send,cancel-first;then,cancel;channel:0,ALL*2;"
                                       "channel:1,send,|,receive")};
    sweep_open(&sweep);
    char *text = text_clean(bytes, size), *breach = sweep_hear(&sweep, text, 1);
    bool passes = !breach && sweep_is_over(&sweep) && sweep.fault_count == 0;
    check_and_free(breach);
    sweep_close(&sweep);
    for (size_t i = 0; i < sweep.fault_count; i++) {
        const struct fault *each = &sweep.faults[i];
        REQUIRE(each->rule && each->story.allowed.count > 0);
        check_showable(each->name);
        check_and_free(strings_join(&each->story.kotlin, "\n"));
        check_and_free(strings_join(&each->story.seen, "\n"));
    }
    sweep_free(&sweep);
    free(text);
    return passes;
}

/* An update lists exactly what it should, keeps the user's comment lines, and then stays put. */
static void check_update(const struct known *before, size_t choice) {
    static const struct standing choices[] = {{0},
                                              {.passes = true},
                                              {.manner = "crash"},
                                              {.manner = "fail at step 1: t E#1", .cause = 1}};
    const struct strings causes = {(char *[]){"x"}, 1};
    const struct catalog *catalog = sample_catalog();
    struct standing standings[3];
    for (size_t i = 0; i < COUNT_OF(standings); i++, choice /= COUNT_OF(choices))
        standings[i] = choices[choice % COUNT_OF(choices)];
    char *text = known_updated(before, catalog, standings, &causes);
    struct known after = {0};
    REQUIRE(known_parse(&after, catalog, text, strlen(text)) == NULL);
    for (size_t i = 0; i < COUNT_OF(standings); i++) {
        const struct known_line *old = standings[i].passes ? NULL : known_find(before, i);
        const struct known_line *line = known_find(&after, i);
        const char *wanted = standings[i].manner ? standings[i].manner : old ? old->manner : NULL;
        REQUIRE(wanted ? line && strcmp(line->manner, wanted) == 0 : !line);
        standings[i].manner = NULL;
    }
    for (size_t i = 0; i < before->count; i++) {
        const struct known_line *line = &before->lines[i];
        REQUIRE(line->pattern || !*line->comment || strstr(line->comment, "Cause: ") ||
                strstr(line->comment, "No reason") || strstr(text, line->text));
    }
    for (size_t i = 0; i < after.count; i++)
        REQUIRE(!after.lines[i].pattern || after.lines[i].matches > 0);
    char *again = known_updated(&after, catalog, standings, &causes);
    REQUIRE(strcmp(again, text) == 0);
    free(again);
    free(text);
    known_free(&after);
}

bool check_known_file(const char *bytes, size_t size) {
    struct known known = {0};
    char *error = known_parse(&known, sample_catalog(), bytes, size);
    bool sound = !error;
    check_and_free(error);
    for (size_t i = 0; i < known.count; i++)
        check_showable(known.lines[i].reason);
    if (sound)
        for (size_t choice = size % 7; choice < 64; choice += 7)
            check_update(&known, choice);
    known_free(&known);
    return sound;
}

#include "baseline.h"

#include "manner.h"
#include "results_file.h"
#include "swept.h"

#include <stdlib.h>
#include <string.h>

static const char *text_at(const json_t *entry, const char *key) {
    return json_string_value(json_object_get(entry, key));
}

static enum step_end step_end_of(const struct attempt *attempt, struct difference difference) {
    if (difference.index == attempt->actual.count)
        return attempt_broke(attempt) ? STEP_CUT_SHORT : STEP_NO_EVENT;
    const struct event *event = &attempt->actual.events[difference.index];
    if (kind_gives_up(event->kind) || strstr(event->detail, "Throwable#"))
        return STEP_CUT_SHORT;
    bool right_kind = difference.kind == DIFFERENCE_VALUE || difference.kind == DIFFERENCE_THREAD;
    return right_kind ? STEP_RIGHT_KIND : STEP_OTHER_KIND;
}

static struct advance advance_of(const struct attempt *attempt) {
    struct difference difference = log_difference(attempt_expected(attempt), &attempt->actual);
    return (struct advance){difference.index, step_end_of(attempt, difference)};
}

/* A log that merely ends is no better than a crash, and no worse than a stray event. */
static bool is_beyond(struct advance a, struct advance b) {
    if (a.reached != b.reached)
        return a.reached > b.reached;
    return a.end == STEP_RIGHT_KIND ? b.end != STEP_RIGHT_KIND
                                    : a.end == STEP_OTHER_KIND && b.end == STEP_CUT_SHORT;
}

/* Judges the old events again, as another release may have asked more of them. */
static struct advance advance_then(const json_t *entry, const struct test_case *test, bool ended) {
    const json_t *events = json_object_get(entry, "actual");
    struct attempt attempt = {.test = test};
    attempt_begin(&attempt);
    for (size_t i = 0; i < json_array_size(events); i++) {
        struct event event = {0};
        json_unpack(json_array_get(events, i), "{s:s, s:s, s:s}", "thread", &event.thread, "kind",
                    &event.kind, "detail", &event.detail);
        attempt_event(&attempt, &event);
    }
    if (ended)
        attempt_end(&attempt);
    else
        attempt_abort(&attempt, VERDICT_CRASH, copy(""));
    struct advance advance = advance_of(&attempt);
    attempt_free(&attempt);
    return advance;
}

static struct past past_of(const json_t *entry, const struct test_case *test) {
    const char *failure = text_at(entry, "failure");
    const char *manner = text_at(entry, "manner");
    bool ended =
        failure && !strcmp(failure, verdict_name(VERDICT_FAIL)) && !text_at(entry, "entry");
    bool unsupported = strcmp(text_at(entry, "verdict"), verdict_name(VERDICT_UNSUPPORTED)) == 0;
    bool rejected = failure && strcmp(failure, verdict_name(VERDICT_REJECTED)) == 0;
    return (struct past){
        .state = rejected      ? PAST_REJECTED
                 : failure     ? PAST_FAILED
                 : unsupported ? PAST_UNSUPPORTED
                               : PAST_PASSED,
        .is_open = strcmp(text_at(entry, "outcome"), "failed") == 0,
        .left_out = json_array_size(json_object_get(json_object_get(entry, "sweep"), "left_out")),
        .advance = failure ? advance_then(entry, test, ended) : (struct advance){0},
        .manner = failure ? copy(manner ? manner : failure) : NULL};
}

struct past *baseline_load(const char *path, const struct catalog *catalog) {
    json_t *results = results_load(path);
    const json_t *cases = json_object_get(results, "cases");
    struct past *pasts = allocate(catalog->case_count, sizeof *pasts);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        const struct test_case *test = catalog_case(catalog, text_at(entry, "id"));
        if (test && strcmp(text_at(entry, "verdict"), verdict_name(VERDICT_INCONCLUSIVE)) != 0)
            pasts[test - catalog->cases] = past_of(entry, test);
    }
    const json_t *not_run = json_object_get(results, "not_run");
    for (size_t i = 0; i < json_array_size(not_run); i++) {
        const struct test_case *test =
            catalog_case(catalog, json_string_value(json_array_get(not_run, i)));
        if (test)
            pasts[test - catalog->cases].is_open = true;
    }
    json_decref(results);
    return pasts;
}

void baseline_free(struct past *pasts, const struct catalog *catalog) {
    for (size_t i = 0; pasts && i < catalog->case_count; i++)
        free(pasts[i].manner);
    free(pasts);
}

static enum change change_of_failure(const struct past *past, const struct attempt *attempt) {
    if (!attempt->test->race && is_beyond(advance_of(attempt), past->advance))
        return CHANGE_FURTHER;
    if (!attempt->test->race && is_beyond(past->advance, advance_of(attempt)))
        return CHANGE_SOONER;
    char *manner = manner_of(attempt);
    bool same = manner_covers(past->manner, manner);
    free(manner);
    return same ? CHANGE_NONE : CHANGE_DIFFERENT;
}

enum change change_since(const struct past *past, const struct attempt *attempt) {
    if (past->state == PAST_ABSENT || attempt->state != ATTEMPT_CLOSED)
        return CHANGE_NONE;
    if (attempt->verdict == VERDICT_UNSUPPORTED) {
        if (past->state == PAST_FAILED && attempt->entry &&
            is_beyond(advance_of(attempt), past->advance))
            return CHANGE_FURTHER;
        return past->state == PAST_UNSUPPORTED ? CHANGE_NONE : CHANGE_UNSUPPORTED;
    }
    if (attempt->verdict == VERDICT_REJECTED)
        return past->state == PAST_REJECTED ? CHANGE_NONE : CHANGE_REJECTED;
    bool passes = attempt->verdict == VERDICT_PASS;
    if (past->state == PAST_UNSUPPORTED || past->state == PAST_REJECTED)
        return passes ? CHANGE_NEW_PASS : CHANGE_NEW_FAILURE;
    if (past->state == PAST_PASSED && passes && attempt->swept &&
        attempt->swept->left_out.count > past->left_out)
        return CHANGE_UNSUPPORTED;
    if (past->state == PAST_PASSED)
        return passes ? CHANGE_NONE : CHANGE_BROKE;
    return passes ? CHANGE_MENDED : change_of_failure(past, attempt);
}

const char *change_name(enum change change) {
    static const char *const names[CHANGE_COUNT] = {
        NULL,    "mended",   "further",     "different", "sooner",
        "broke", "new-pass", "new-failure", "rejected",  "unsupported"};
    return names[change];
}

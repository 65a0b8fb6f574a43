#include "attempt.h"

#include "leeway.h"
#include "swept.h"

#include <stdlib.h>
#include <string.h>

/* How much of a log is kept beyond the longest that the case allows. */
enum {
    SPARE_EVENTS = 100,
    SPARE_BYTES = 16384
};

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {
        "pass",        "fail",          "crash",           "timeout",     "rejected",
        "unsupported", "known-failure", "unexpected-pass", "inconclusive"};
    return names[verdict];
}

bool verdict_is_failure(enum verdict verdict) {
    return verdict == VERDICT_FAIL || verdict == VERDICT_CRASH || verdict == VERDICT_TIMEOUT ||
           verdict == VERDICT_REJECTED;
}

bool tally_add(struct tally *tally, const struct test_case *test, const struct log *log,
               size_t times) {
    if (!tally->allowed)
        tally->allowed = allocate(test->log_count, sizeof *tally->allowed);
    tally->rounds += times;
    for (size_t i = 0; i < test->log_count; i++) {
        if (log_equal(&test->logs[i], log)) {
            tally->allowed[i] += times;
            return true;
        }
    }
    size_t i = 0;
    while (i < tally->forbidden_count && !log_equal(&tally->forbidden[i].log, log))
        i++;
    if (i == FORBIDDEN_LIMIT) {
        tally->unlisted += times;
        return false;
    }
    if (i == tally->forbidden_count)
        tally->forbidden[tally->forbidden_count++].log = log_copy(log);
    tally->forbidden[i].count += times;
    return false;
}

void tally_merge(struct tally *into, const struct test_case *test, const struct tally *from) {
    for (size_t i = 0; from->allowed && i < test->log_count; i++)
        tally_add(into, test, &test->logs[i], from->allowed[i]);
    for (size_t i = 0; i < from->forbidden_count; i++)
        tally_add(into, test, &from->forbidden[i].log, from->forbidden[i].count);
    into->rounds += from->unlisted;
    into->unlisted += from->unlisted;
}

void tally_free(struct tally *tally) {
    for (size_t i = 0; i < tally->forbidden_count; i++)
        log_free(&tally->forbidden[i].log);
    free(tally->allowed);
    *tally = (struct tally){0};
}

bool attempt_broke(const struct attempt *attempt) {
    return verdict_is_failure(attempt->verdict) && attempt->fault;
}

bool attempt_only_departs(const struct attempt *attempt) {
    return attempt->verdict == VERDICT_FAIL && !attempt->fault && attempt->departs.count > 0;
}

void attempt_begin(struct attempt *attempt) {
    attempt->state = ATTEMPT_OPEN;
    attempt->began = true;
    attempt->started = now();
    if (attempt->test->plan)
        swept_begin(attempt);
}

static bool has_room(const struct test_case *test, const struct log *log) {
    for (size_t i = 0; !log->dropped && i < test->log_count; i++)
        if (log->count < test->logs[i].count + SPARE_EVENTS &&
            log->size < test->logs[i].size + SPARE_BYTES)
            return true;
    return false;
}

void attempt_event(struct attempt *attempt, const struct event *event) {
    bool open = attempt->state == ATTEMPT_OPEN;
    struct log *log = open && attempt->test->race ? &attempt->round : &attempt->actual;
    if (attempt->swept) { /* It has no events, but for the one with which a case gives up. */
        char *detail = text_shorten(event->detail, EVIDENCE_TEXT_LIMIT);
        attempt_fault(attempt, format("It gave up with `%.100s %s`.", event->kind, detail));
        free(detail);
        return;
    }
    attempt->threw |= strcmp(event->kind, "uncaught") == 0 && strchr(event->detail, '#');
    if (has_room(attempt->test, log))
        log_add(log, event);
    else
        log->dropped++;
    if (!open)
        attempt_fault(attempt, copy("An event came after the case had ended."));
}

/* Returns the case's own log that this one counts as, or null if it is wrong. The first log that is
 * wrong, or else that departs, is the one to show. */
static const struct log *judge(struct attempt *attempt, const struct log *log) {
    const struct test_case *test = attempt->test;
    for (size_t i = 0; i < test->log_count; i++)
        if (log_equal(&test->logs[i], log))
            return &test->logs[i];
    struct leeway leeway = leeway_of(test, log);
    const struct log *counted = leeway.legal ? &test->logs[leeway.log] : NULL;
    if (!attempt->wrong && (!counted || attempt->departs.count == 0)) {
        struct log shown = log_copy(log);
        log_free(&attempt->actual);
        attempt->actual = shown;
        strings_free(&attempt->departs);
        attempt->nearest = log_copy(&leeway.nearest);
        attempt->wrong = !counted;
    }
    for (size_t i = 0; !attempt->wrong && i < leeway.departs.count; i++)
        strings_include(&attempt->departs, leeway.departs.items[i]);
    leeway_free(&leeway);
    if (!counted || test->strict)
        attempt->verdict = VERDICT_FAIL;
    return counted;
}

/* For a log that stops short. */
static void find_nearest(struct attempt *attempt) {
    struct leeway leeway = leeway_of(attempt->test, &attempt->actual);
    log_free(&attempt->nearest);
    attempt->nearest = log_copy(leeway.legal ? &attempt->actual : &leeway.nearest);
    leeway_free(&leeway);
}

/* Makes the current round the log to show, unless a forbidden one is there. */
static void show_round(struct attempt *attempt) {
    if (attempt->tally.forbidden_count == 0) {
        log_free(&attempt->actual);
        attempt->actual = log_copy(&attempt->round);
    }
}

static void close_attempt(struct attempt *attempt) {
    if (attempt->state == ATTEMPT_OPEN)
        attempt->seconds = now() - attempt->started;
    attempt->state = ATTEMPT_CLOSED;
}

/* No log allows a LinkageError, not even where it allows any exception. */
static void object_to_linkage_error(struct attempt *attempt) {
    if (!evidence_linkage_error(&attempt->evidence))
        return;
    attempt->threw = true;
    if (attempt->verdict == VERDICT_PASS)
        attempt_fault(attempt, copy("It met a LinkageError."));
}

void attempt_round(struct attempt *attempt) {
    if (!attempt->test->race) {
        attempt_fault(attempt, copy("A round marker came in a case that is not a race."));
    } else if (attempt->state != ATTEMPT_OPEN) {
        attempt_fault(attempt, copy("A round marker came after the case had ended."));
    } else if (attempt->swept) {
        swept_round(attempt);
    } else {
        struct exploration *explored = &attempt->exploration;
        bool is_shown = attempt->departs.count == 0;
        if (is_shown)
            show_round(attempt);
        const struct log *counted = judge(attempt, &attempt->round);
        tally_add(&attempt->tally, attempt->test, counted ? counted : &attempt->round,
                  explored->began && counted ? explored->times : 1);
        log_free(&attempt->round);
        exploration_end_round(explored, is_shown || !counted);
        if (explored->began && !counted)
            close_attempt(attempt);
        /* The next round numbers its own exceptions. */
        if (attempt->tally.forbidden_count == 0 && !evidence_linkage_error(&attempt->evidence))
            evidence_free(&attempt->evidence);
    }
}

void attempt_contested(struct attempt *attempt, size_t rounds) {
    bool may_race = attempt->test->race || attempt->swept;
    if (attempt->state != ATTEMPT_OPEN || !may_race || rounds > attempt->tally.rounds) {
        attempt_fault(attempt, copy("More rounds are said to be contested than the case has had."));
        return;
    }
    attempt->contested = rounds;
    attempt->counts_them = true;
}

void attempt_end(struct attempt *attempt) {
    if (attempt->swept) {
        swept_end(attempt);
    } else if (!attempt->test->race) {
        judge(attempt, &attempt->actual);
    } else if (attempt->round.count > 0) {
        bool threw = strcmp(attempt->round.events[attempt->round.count - 1].kind, "uncaught") == 0;
        show_round(attempt);
        attempt_fault(attempt,
                      copy(threw ? "An exception ended a round of the race."
                                 : "The race ended with events that no round marker closed."));
    } else if (attempt->tally.rounds == 0) {
        attempt_fault(attempt, copy("The race ended without a single round."));
    }
    object_to_linkage_error(attempt);
    close_attempt(attempt);
}

/* Whether an allowed log starts with the events so far. */
static bool is_on_course(const struct attempt *attempt) {
    const struct log *actual = &attempt->actual;
    return !actual->dropped &&
           log_difference(attempt_expected(attempt), actual).index == actual->count;
}

void attempt_lack(struct attempt *attempt, const char *entry, const char *refused) {
    attempt->entry = text_shorten(entry, EVIDENCE_TEXT_LIMIT);
    attempt->was_refused = *refused != '\0';
    if (attempt->test->race)
        show_round(attempt);
    find_nearest(attempt);
    if (attempt->verdict == VERDICT_PASS && is_on_course(attempt)) {
        char *what = text_shorten(refused, EVIDENCE_TEXT_LIMIT);
        attempt_abort(attempt, VERDICT_UNSUPPORTED,
                      *what ? format("%s refuses %s", attempt->entry, what)
                            : format("needs the entry %s", attempt->entry));
        free(what);
        return;
    }
    if (attempt->test->race && attempt->verdict == VERDICT_PASS)
        tally_add(&attempt->tally, attempt->test, &attempt->round, 1);
    attempt->verdict = VERDICT_FAIL;
    close_attempt(attempt);
}

void attempt_invalid(struct attempt *attempt, const char *entry, const char *text) {
    attempt->entry = text_shorten(entry, EVIDENCE_TEXT_LIMIT);
    char *shown = text_shorten(*text ? text : "broke the ABI", EVIDENCE_TEXT_LIMIT);
    attempt_abort(attempt, VERDICT_FAIL, format("The entry %s %s.", attempt->entry, shown));
    free(shown);
}

void attempt_fault(struct attempt *attempt, char *fault) {
    if (attempt_broke(attempt)) {
        free(fault);
        return;
    }
    free(attempt->fault);
    attempt->fault = fault;
    attempt->verdict = VERDICT_FAIL;
}

void attempt_abort(struct attempt *attempt, enum verdict verdict, char *fault) {
    if (attempt->state == ATTEMPT_OPEN && attempt->test->race)
        show_round(attempt);
    if (attempt->state == ATTEMPT_OPEN)
        find_nearest(attempt);
    char *earlier = attempt->fault;
    bool both = attempt_broke(attempt) && verdict_is_failure(verdict);
    attempt->fault = both ? format("%s %s", earlier, fault) : copy(fault);
    free(earlier);
    free(fault);
    attempt->verdict = verdict;
    close_attempt(attempt);
}

const struct log *attempt_expected(const struct attempt *attempt) {
    if (attempt->test->plan)
        return &attempt->nearest;
    const struct log *best = &attempt->test->logs[0];
    for (size_t i = 0; i < attempt->test->log_count; i++) {
        const struct log *log = &attempt->test->logs[i];
        struct difference difference = log_difference(log, &attempt->actual);
        if (difference.kind == DIFFERENCE_NONE)
            return log;
        if (difference.index > log_difference(best, &attempt->actual).index)
            best = log;
    }
    bool nearer =
        attempt->nearest.count > 0 && log_difference(&attempt->nearest, &attempt->actual).index >
                                          log_difference(best, &attempt->actual).index;
    return nearer ? &attempt->nearest : best;
}

void attempt_free(struct attempt *attempt) {
    free(attempt->fault);
    log_free(&attempt->actual);
    log_free(&attempt->round);
    log_free(&attempt->nearest);
    strings_free(&attempt->departs);
    tally_free(&attempt->tally);
    free(attempt->entry);
    evidence_free(&attempt->evidence);
    exploration_free(&attempt->exploration);
    swept_free(attempt->swept);
    excerpt_free(&attempt->diagnostics);
    excerpt_free(&attempt->trace);
    *attempt = (struct attempt){.test = attempt->test};
}

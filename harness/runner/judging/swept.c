#include "swept.h"

#include "../../plan/plan.h"
#include "../sweeps/replan.h"

#include <stdlib.h>
#include <string.h>

enum {
    BREAKDOWN_LIMIT = 4,
    SHRINKING_LIMIT = 16
};

void swept_begin(struct attempt *attempt) {
    if (!attempt->swept) {
        attempt->swept = allocate(1, sizeof *attempt->swept);
        attempt->swept->sweep.plan = copy(attempt->test->plan);
    }
    sweep_open(&attempt->swept->sweep);
}

static size_t times_of(const struct attempt *attempt) {
    return attempt->exploration.began && sweep_is_racing(&attempt->swept->sweep)
               ? attempt->exploration.times
               : 1;
}

/* Only one schedule is kept turn by turn: that of the first fault. */
static void take_schedule(struct attempt *attempt, struct fault *fault) {
    struct swept *swept = attempt->swept;
    const char *text = attempt->exploration.coming.text;
    if (!fault || !text)
        return;
    free(fault->schedule);
    fault->schedule = copy(text);
    if (!swept->traced && !fault->only_departs)
        swept->traced = copy(fault->name);
    exploration_end_round(&attempt->exploration,
                          swept->traced && strcmp(swept->traced, fault->name) == 0);
}

bool swept_hear(struct attempt *attempt, const char *text) {
    if (!attempt->test->plan || attempt->state != ATTEMPT_OPEN) {
        attempt_fault(attempt, copy("A line of a sweep came outside one."));
        return false;
    }
    struct sweep *sweep = &attempt->swept->sweep;
    sweep->newest = NULL;
    char *breach = sweep_hear(sweep, text, times_of(attempt));
    if (breach)
        attempt_fault(attempt, format("The sweep breaks the protocol: %s.", breach));
    take_schedule(attempt, sweep->newest);
    bool has_ended_one = !breach && strchr(text, '.');
    free(breach);
    return has_ended_one;
}

void swept_round(struct attempt *attempt) {
    tally_add(&attempt->tally, attempt->test, attempt->test->logs,
              attempt->exploration.began ? attempt->exploration.times : 1);
    exploration_end_round(&attempt->exploration, false);
}

static bool breaks_a_contract(const struct sweep *sweep) {
    for (size_t i = 0; i < sweep->fault_count; i++)
        if (!sweep->faults[i].only_departs)
            return true;
    return false;
}

bool swept_counts(const struct attempt *attempt, const struct fault *fault) {
    return !fault->only_departs ||
           (attempt->test->strict && !breaks_a_contract(&attempt->swept->sweep));
}

const struct fault *swept_first_fault(const struct attempt *attempt) {
    for (size_t i = 0; attempt->swept && i < attempt->swept->sweep.fault_count; i++)
        if (swept_counts(attempt, &attempt->swept->sweep.faults[i]))
            return &attempt->swept->sweep.faults[i];
    return NULL;
}

bool swept_is_steady(const struct attempt *attempt) {
    for (size_t i = 0; attempt->swept && i < attempt->swept->sweep.fault_count; i++)
        if (attempt->swept->sweep.faults[i].is_steady &&
            swept_counts(attempt, &attempt->swept->sweep.faults[i]))
            return true;
    return false;
}

void swept_end(struct attempt *attempt) {
    if (!sweep_is_over(&attempt->swept->sweep))
        attempt_fault(attempt, copy("The sweep ended before its plan did."));
    if (swept_first_fault(attempt))
        attempt->verdict = VERDICT_FAIL;
}

static void replan(struct sweep *sweep, char *plan) {
    free(sweep->plan);
    sweep->plan = plan;
}

static bool leave_out(struct swept *swept, const char *name) {
    if (strings_have(&swept->left_out, name))
        return false;
    strings_include(&swept->left_out, name);
    replan(&swept->sweep, plan_without(swept->sweep.plan, name));
    return plan_has_sequences(swept->sweep.plan);
}

static void note_refusal(struct swept *swept, const char *entry) {
    char *lack = format("some calls of %s", entry);
    strings_include(&swept->lacking, lack);
    free(lack);
}

/* A refusal of a channel may name its callback as the reason. */
static bool go_on_after_refusal(struct attempt *attempt, struct place place) {
    static const char callbacks[] = "on_undelivered";
    struct swept *swept = attempt->swept;
    note_refusal(swept, attempt->entry);
    if (strcmp(attempt->entry, "channels.channel_new") != 0 ||
        strings_have(&swept->left_out, callbacks) || !strstr(attempt->fault, callbacks))
        return leave_out(swept, place.word);
    strings_include(&swept->left_out, callbacks);
    replan(&swept->sweep, plan_without_callbacks(swept->sweep.plan));
    return true;
}

/* An entry that reads a result, and was missed before, is that of a call which this step served. */
static bool go_on_without_entry(struct attempt *attempt, struct place place) {
    struct swept *swept = attempt->swept;
    bool is_old =
        strings_have(&swept->lacking, attempt->entry) && strstr(attempt->entry, ".result_");
    if (attempt->was_refused)
        return go_on_after_refusal(attempt, place);
    strings_include(&swept->lacking, attempt->entry);
    return leave_out(swept, is_old && place.call ? place.call : place.operation);
}

static void keep_breakdown(struct attempt *attempt) {
    struct swept *swept = attempt->swept;
    if (!swept->fault) {
        swept->verdict = attempt->verdict;
        swept->fault = copy(attempt->fault);
        swept->evidence = attempt->evidence;
        attempt->evidence = (struct evidence){0};
    }
}

/* A twin that dies takes its unfinished line with it, unless its plan spells the sequence out. */
static bool probe(struct swept *swept) {
    char *sequence = sweep_present_sequence(&swept->sweep);
    bool probes = sequence && !swept->has_probed && swept->sweep.sequences > 0;
    if (probes)
        replan(&swept->sweep, format("%s;%s", sequence, swept->sweep.plan));
    swept->has_probed = true;
    free(sequence);
    return probes;
}

/* Learns what it can from how the process ended. Returns whether the plan that it leaves is worth
 * playing. */
static bool digest(struct attempt *attempt) {
    struct swept *swept = attempt->swept;
    struct place place = sweep_place(&swept->sweep);
    if (swept->sweep.is_shrinking)
        return false;
    swept->is_cut_short = attempt->fault != NULL;
    if (!attempt->fault)
        return false;
    if (attempt->verdict == VERDICT_UNSUPPORTED)
        return place.operation && attempt->entry && go_on_without_entry(attempt, place);
    keep_breakdown(attempt);
    if (!place.operation)
        return attempt->verdict != VERDICT_FAIL && probe(swept);
    const char *way =
        attempt->verdict == VERDICT_FAIL ? "breaks-off" : verdict_name(attempt->verdict);
    take_schedule(attempt, sweep_break_off(&swept->sweep, way, attempt->fault));
    if (swept->has_probed)
        replan(&swept->sweep, copy(strchr(swept->sweep.plan, ';') + 1));
    swept->has_probed = false;
    return ++swept->breakdowns < BREAKDOWN_LIMIT && leave_out(swept, place.operation);
}

static void reopen(struct attempt *attempt) {
    attempt->swept->seconds += attempt->seconds;
    attempt->state = ATTEMPT_PENDING;
    attempt->verdict = VERDICT_PASS;
    free(attempt->fault);
    free(attempt->entry);
    free(attempt->exploration.extent);
    attempt->fault = attempt->entry = attempt->exploration.extent = NULL;
    attempt->at_exit = attempt->counts_them = false;
    evidence_free(&attempt->evidence);
    tally_free(&attempt->tally);
}

bool swept_goes_on(struct attempt *attempt, bool may_shrink) {
    struct swept *swept = attempt->swept;
    if (!swept || !swept->sweep.reader || attempt->test->is_replayed)
        return false;
    bool goes_on = digest(attempt);
    sweep_close(&swept->sweep);
    if (goes_on) { /* It starts again, and finds the same. */
        swept->sweep.sequences = swept->sweep.races = 0;
        swept->sweep.is_unraced = swept->sweep.has_called = false;
        for (size_t i = 0; i < swept->sweep.fault_count; i++)
            swept->sweep.faults[i].count = 0;
    } else if (may_shrink && !attempt->fault && swept_first_fault(attempt) &&
               swept->shrinkings++ < SHRINKING_LIMIT) {
        char *parts = plan_to_shrink(&swept->sweep);
        goes_on = parts != NULL;
        swept->sweep.is_shrinking |= goes_on;
        if (parts)
            replan(&swept->sweep, parts);
    }
    if (goes_on)
        reopen(attempt);
    return goes_on;
}

/* A step is an event: its operations, and what was seen. */
static struct log log_of(const struct story *story, const char *last) {
    struct log log = {0};
    for (size_t i = 0; i < story->steps.count; i++) {
        char *kind = text_replace(copy(story->steps.items[i]), " ", "");
        const char *detail = i + 1 < story->steps.count ? story->seen.items[i] : last;
        if (detail)
            log_add(&log, &(struct event){(char *)"main", kind, (char *)detail, false});
        free(kind);
    }
    return log;
}

static void restore_breakdown(struct attempt *attempt) {
    struct swept *swept = attempt->swept;
    free(attempt->fault);
    evidence_free(&attempt->evidence);
    attempt->verdict = swept->verdict;
    attempt->fault = swept->fault;
    attempt->evidence = swept->evidence;
    swept->fault = NULL;
    swept->evidence = (struct evidence){0};
}

void swept_conclude(struct attempt *attempt) {
    struct swept *swept = attempt->swept;
    if (!swept || !swept->sweep.plan)
        return;
    if (swept->sweep.reader)
        digest(attempt);
    sweep_close(&swept->sweep);
    replan(&swept->sweep, NULL);
    attempt->seconds += swept->seconds;
    const struct fault *first = swept_first_fault(attempt);
    if (swept->fault) {
        restore_breakdown(attempt);
    } else if (first && (swept->sweep.is_shrinking || !attempt_broke(attempt))) {
        free(attempt->fault);
        attempt->fault = NULL;
        attempt->verdict = VERDICT_FAIL;
    }
    for (size_t i = 0; i < swept->sweep.refusing.count; i++)
        note_refusal(swept, swept->sweep.refusing.items[i]);
    if (attempt->verdict == VERDICT_PASS && swept->lacking.count && !swept->sweep.has_called)
        attempt_abort(attempt, VERDICT_UNSUPPORTED,
                      format("has no suspend call left without %s", swept->lacking.items[0]));
    attempt->wrong = breaks_a_contract(&swept->sweep);
    for (size_t i = 0; !attempt->wrong && i < swept->sweep.departures.count; i++)
        strings_include(&attempt->departs, swept->sweep.departures.items[i]);
    for (size_t i = 0; i < swept->sweep.fault_count; i++)
        swept->sweep.faults[i].count += swept->sweep.faults[i].count == 0;
    if (first) {
        const struct story *story = &first->story;
        log_free(&attempt->nearest);
        attempt->nearest = log_of(story, story->allowed.items[0]);
        attempt->actual =
            log_of(story, first->breakdown ? NULL : story->seen.items[story->seen.count - 1]);
    }
}

void swept_free(struct swept *swept) {
    if (!swept)
        return;
    sweep_free(&swept->sweep);
    strings_free(&swept->left_out);
    strings_free(&swept->lacking);
    evidence_free(&swept->evidence);
    free(swept->traced);
    free(swept->fault);
    free(swept);
}

char *attempt_request(const struct attempt *attempt) {
    const struct test_case *test = attempt->test;
    const char *plan = attempt->swept ? attempt->swept->sweep.plan : test->plan;
    return attempt->swept || test->is_replanned ? format("%s%c%s", test->id, PLAN_MARK, plan)
                                                : copy(test->id);
}

/* Those of the list that a sweep has applied; or all of them, for another case. */
static struct strings applied_of(const struct attempt *attempt, const struct strings *list) {
    struct strings rules = {0}, applied = {0};
    if (attempt->swept)
        rule_set_list(&attempt->swept->sweep.rules, &applied);
    for (size_t i = 0; i < list->count; i++)
        if (!attempt->swept || strings_have(&applied, list->items[i]))
            strings_include(&rules, list->items[i]);
    strings_free(&applied);
    return rules;
}

struct strings attempt_rules(const struct attempt *attempt) {
    if (!attempt->test->plan || !(attempt->wrong || attempt_broke(attempt)))
        return applied_of(attempt, &attempt->test->spec);
    struct strings rules = {0};
    for (size_t i = 0; attempt->swept && i < attempt->swept->sweep.fault_count; i++)
        if (!attempt->swept->sweep.faults[i].only_departs)
            strings_include(&rules, attempt->swept->sweep.faults[i].rule);
    return rules;
}

struct strings attempt_freedoms(const struct attempt *attempt) {
    return applied_of(attempt, &attempt->test->observed);
}

/*
 * Each failure of a cause votes for its requirements. A simple case has few ways to fail, so its
 * vote counts most; an intricate one more likely tripped over the fault on the way to its subject.
 */
#include "blame.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a vote is worth. `make check-triage` measures what a change of these does. */
static const struct {
    double intricate; /* The nth case has 1 / n^this of the first's weight, */
    double derived;   /* and the nth of the cause's requirements in the spec 1 / n^this. */
    double wide;      /* A case with n requirements has 1 / n^this. */
    double unmet;     /* The logarithm of the factor for a requirement of which all cases fail. */
    double secondary, cut_short, observed; /* Factors. A case names its own subject first. */
    double tie; /* This share of the winner's votes is no clear defeat. */
} weight = {.intricate = 1.6,
            .derived = 0.84,
            .wide = 0.85,
            .unmet = 4.2,
            .secondary = 0.36,
            .cut_short = 0.12,
            .observed = 0.1,
            .tie = 0.5};

static bool is_observed(const json_t *result) {
    return strcmp(text_at(result, "level"), "observed") == 0;
}

bool failure_is_binding(const struct failure *failure) {
    return !is_observed(failure->result) && failure->symptom.kind != SYMPTOM_DEPARTURE;
}

int failure_order(const void *left, const void *right) {
    enum {
        KEYS = 6
    };
    const struct failure *pair[] = {*(const struct failure *const *)left,
                                    *(const struct failure *const *)right};
    size_t keys[2][KEYS];
    for (size_t i = 0; i < 2; i++) {
        const json_t *result = pair[i]->result;
        size_t own[KEYS] = {!case_fails_the_run(result),
                            !failure_is_binding(pair[i]),
                            json_is_object(json_object_get(result, "race")),
                            pair[i]->intricacy,
                            size_at(result, "needs"),
                            size_at(result, "expected")};
        memcpy(keys[i], own, sizeof own);
    }
    for (size_t i = 0; i < KEYS; i++)
        if (keys[0][i] != keys[1][i])
            return keys[0][i] < keys[1][i] ? -1 : 1;
    return pair[0] < pair[1] ? -1 : pair[0] > pair[1];
}

struct rules rules_of_run(const json_t *cases, const json_t *file, const struct catalog *catalog) {
    struct rules rules = {must(json_object()), must(json_object()), must(json_object())};
    for (size_t i = 0; i < catalog->requirement_count; i++) {
        const struct requirement *each = &catalog->requirements[i];
        json_object_set_new(rules.observed, each->id,
                            json_boolean(strcmp(each->level, "observed") == 0));
    }
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        for (size_t j = 0; case_passed(result) && j < size_at(result, "spec"); j++)
            count_up(rules.passes, text_in(json_object_get(result, "spec"), j), 1);
    }
    for (size_t i = 0; i < size_at(file, "requirements"); i++)
        count_up(rules.places, text_in(json_object_get(file, "requirements"), i), (json_int_t)i);
    return rules;
}

void rules_free(struct rules *rules) {
    json_decref(rules->observed);
    json_decref(rules->passes);
    json_decref(rules->places);
}

/* The requirements that the failure bears on. That of an observed case accuses no contract. */
static struct strings accused_by(const struct failure *failure, const struct rules *rules) {
    bool departs = failure->symptom.kind == SYMPTOM_DEPARTURE;
    const json_t *ids = json_object_get(failure->result, departs ? "departs" : "spec");
    struct strings accused = {0};
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = text_in(ids, i);
        if (*id &&
            !(is_observed(failure->result) && json_is_false(json_object_get(rules->observed, id))))
            strings_include(&accused, id);
    }
    return accused;
}

/* Each is an object by requirement. */
struct poll {
    json_t *cases;
    json_t *votes;
    json_t *first;    /* The index of the first member that bears on it. */
    json_t *tested;   /* By a case that was not cut short. */
    json_t *departed; /* The judge names these itself, so they are no guess. */
};

static struct poll poll_of(const struct failure *const *members, size_t count,
                           const struct rules *rules) {
    struct poll poll = {must(json_object()), must(json_object()), must(json_object()),
                        must(json_object()), must(json_object())};
    for (size_t i = 0; i < count; i++) {
        const struct symptom *symptom = &members[i]->symptom;
        /* What fails the run is not to be named after what does not. */
        bool votes =
            symptom->kind != SYMPTOM_NEVER_BEGAN &&
            case_fails_the_run(members[i]->result) == case_fails_the_run(members[0]->result);
        double vote =
            pow((double)i + 1, -weight.intricate) * (symptom->cut_short ? weight.cut_short : 1);
        /* A sweep's summary names its first rule. */
        bool is_sweep = json_is_object(json_object_get(members[i]->result, "sweep"));
        struct strings accused = accused_by(members[i], rules);
        if (!is_sweep)
            vote *= pow((double)accused.count, -weight.wide);
        for (size_t j = 0; j < accused.count; j++) {
            const char *rule = accused.items[j];
            if (count_up(poll.cases, rule, 1) == 1)
                count_up(poll.first, rule, (json_int_t)i);
            if (votes && (j == 0 || !is_sweep))
                weigh_up(poll.votes, rule, vote * (j == 0 ? 1 : weight.secondary));
            if (!symptom->cut_short)
                count_up(poll.tested, rule, 1);
            if (symptom->kind == SYMPTOM_DEPARTURE)
                count_up(poll.departed, rule, 1);
        }
        strings_free(&accused);
    }
    return poll;
}

static double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* How many of the binding requirements with a vote come earlier in the spec. */
static double more_basic_than(const char *rule, json_t *votes, const struct rules *rules) {
    double count = 0, place = number_at(rules->places, rule);
    for (void *at = json_object_iter(votes); at; at = json_object_iter_next(votes, at)) {
        const char *other = json_object_iter_key(at);
        count += number_at(rules->places, other) < place &&
                 !json_is_true(json_object_get(rules->observed, other));
    }
    return count;
}

/* Weighs each requirement's votes by what is known of it. Returns the winner, or null. */
static const char *elect(const struct poll *poll, const struct rules *rules) {
    const char *winner = NULL;
    json_t *votes = poll->votes;
    for (void *at = json_object_iter(votes); at; at = json_object_iter_next(votes, at)) {
        const char *rule = json_object_iter_key(at);
        double failed = number_at(poll->cases, rule), passed = number_at(rules->passes, rule);
        double factor =
            exp(weight.unmet * failed / (failed + passed + 1)) *
            pow(more_basic_than(rule, votes, rules) + 1, -weight.derived) *
            (json_is_true(json_object_get(rules->observed, rule)) ? weight.observed : 1);
        json_real_set(json_object_iter_value(at), factor * number_at(votes, rule));
        if (!winner || number_at(votes, rule) > number_at(votes, winner))
            winner = rule;
    }
    return winner;
}

struct blame blame_for(const struct failure *const *members, size_t count,
                       const struct rules *rules) {
    struct poll poll = poll_of(members, count, rules);
    size_t unlinked = 0;
    while (unlinked < count && members[unlinked]->symptom.kind != SYMPTOM_UNLINKED)
        unlinked++;
    if (unlinked < count) { /* Code that cannot be linked breaks no rule. */
        json_object_clear(poll.votes);
        json_object_clear(poll.departed);
    }
    const char *winner = elect(&poll, rules);
    size_t example = winner             ? (size_t)number_at(poll.first, winner)
                     : unlinked < count ? unlinked
                                        : 0;
    struct blame blame = {.example = members[example],
                          .rule = winner ? json_string(winner) : json_null(),
                          .broken = must(json_object()),
                          .touched = poll.cases};
    /* A case that was cut short never tested its requirements. Even so, a cause breaks the one that
     * half of its cases are about. */
    if (winner && (json_object_get(poll.tested, winner) ||
                   2 * number_at(poll.cases, winner) >= (double)count))
        count_up(blame.broken, winner, 1);
    for (void *at = json_object_iter(poll.votes); at; at = json_object_iter_next(poll.votes, at)) {
        const char *rule = json_object_iter_key(at);
        if (json_object_get(poll.tested, rule) &&
            number_at(poll.votes, rule) >= weight.tie * number_at(poll.votes, winner))
            count_up(blame.broken, rule, 1);
    }
    json_object_update(blame.broken, poll.departed);
    json_decref(poll.votes);
    json_decref(poll.first);
    json_decref(poll.tested);
    json_decref(poll.departed);
    return blame;
}

#include "triage.h"

#include "../base/text.h"
#include "blame.h"
#include "groups.h"
#include "summary.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIAGE_FORMAT = 1
};

struct cause {
    const struct failure **members; /* In `failure_order`. */
    size_t count;
};

static bool is_rejected(const json_t *result) {
    return strcmp(text_at(result, "failure"), "rejected") == 0;
}

static json_t *keys_of(json_t *set, const json_t *except) {
    json_t *keys = must(json_array());
    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at))
        if (!json_object_get(except, json_object_iter_key(at)))
            json_array_append_new(keys, json_string(json_object_iter_key(at)));
    return keys;
}

/* A new object for cases that belong together. */
static json_t *empty_group(void) {
    return must(json_pack("{s:[], s:i}", "cases", "failing", 0));
}

static void add_case(json_t *group, const json_t *result) {
    json_array_append(json_object_get(group, "cases"), json_object_get(result, "id"));
    count_up(group, "failing", case_fails_the_run(result));
}

static bool goes_before(const json_t *a, const json_t *b, const json_t *places) {
    json_int_t keys[][2] = {{0}, {0}, {0}, {0}};
    for (size_t i = 0; i < 2; i++) {
        const json_t *group = i ? b : a;
        json_int_t failing = json_integer_value(json_object_get(group, "failing"));
        json_int_t size = failing ? failing : (json_int_t)size_at(group, "cases");
        const json_t *place = json_object_get(places, text_at(group, "rule"));
        keys[0][i] = failing > 0;
        keys[1][i] = json_integer_value(json_object_get(group, "binding")) > 0;
        keys[2][i] = size >= LARGE_CAUSE ? size : place ? -json_integer_value(place) : INT64_MIN;
        keys[3][i] = size;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] > keys[i][1];
    return false;
}

/* Takes the group. What fails the run comes first, then what is binding, and then the largest.
 * Small causes go by the `places` of their rules in the spec; other groups have none. */
static void insert_in_order(json_t *list, json_t *group, const json_t *places) {
    size_t at = json_array_size(list);
    while (at > 0 && goes_before(group, json_array_get(list, at - 1), places))
        at--;
    json_array_insert_new(list, at, group);
}

/* The exceptions, crashes and the like among the cases that the cause's summary leaves out. */
static json_t *other_symptoms(const struct cause *cause, const struct failure *example) {
    json_t *list = must(json_array());
    bool *listed = allocate(cause->count, sizeof *listed);
    for (size_t i = 0; i < cause->count; i++) {
        const struct failure *first = cause->members[i];
        if (listed[i] || !first->symptom.mark || symptoms_agree(&first->symptom, &example->symptom))
            continue;
        json_t *group = empty_group();
        json_object_set_new(group, "summary", summary_of(first, cause->members, cause->count));
        for (size_t j = i; j < cause->count; j++) {
            if (symptoms_agree(&cause->members[j]->symptom, &first->symptom)) {
                add_case(group, cause->members[j]->result);
                listed[j] = true;
            }
        }
        insert_in_order(list, group, NULL);
    }
    free(listed);
    return list;
}

static json_t *of_cause(const struct cause *cause, const struct blame *blame) {
    json_t *object = must(json_pack(
        "{s:o, s:O, s:O, s:i, s:[], s:i, s:o, s:o, s:o}", "summary",
        summary_of(blame->example, cause->members, cause->count), "example",
        json_object_get(blame->example->result, "id"), "rule", blame->rule, "binding", 0, "cases",
        "failing", 0, "breaks", keys_of(blame->broken, NULL), "blocks",
        keys_of(blame->touched, blame->broken), "also", other_symptoms(cause, blame->example)));
    for (size_t i = 0; i < cause->count; i++) {
        add_case(object, cause->members[i]->result);
        count_up(object, "binding", failure_is_binding(cause->members[i]));
    }
    return object;
}

/* The causes, in the order of their first members, and then empty ones. */
static struct cause *gather(const struct failure *failures, size_t count) {
    const struct failure **sorted = allocate(count, sizeof(const struct failure *));
    for (size_t i = 0; i < count; i++)
        sorted[i] = &failures[i];
    qsort(sorted, count, sizeof(const struct failure *), failure_order);
    struct cause *causes = allocate(count, sizeof *causes);
    for (size_t i = 0; i < count; i++) {
        struct cause *cause = causes;
        while (cause->count && cause->members[0]->group != sorted[i]->group)
            cause++;
        cause->members = grow(cause->members, cause->count, sizeof(const struct failure *));
        cause->members[cause->count++] = sorted[i];
    }
    free(sorted);
    return causes;
}

/* A new array of the sweeps, or of the other cases. */
static json_t *cases_of_kind(const json_t *cases, bool sweeps) {
    json_t *chosen = must(json_array());
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (case_is_sweep(json_array_get(cases, i)) == sweeps)
            json_array_append(chosen, json_array_get(cases, i));
    return chosen;
}

/* Returns how many there are. */
static size_t add_failures(struct failure *failures, const json_t *cases) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (*text_at(result, "failure") && !is_rejected(result))
            failures[count++] = (struct failure){.result = result, .symptom = symptom_of(result)};
    }
    return count;
}

/* Adds the causes to the list, and their requirements to the two objects. */
static void find_causes(json_t *list, json_t *broken, json_t *touched, const json_t *cases,
                        const struct catalog *catalog) {
    struct failure *failures = allocate(json_array_size(cases), sizeof *failures);
    json_t *examples = cases_of_kind(cases, false), *sweeps = cases_of_kind(cases, true);
    size_t grouped = add_failures(failures, examples);
    size_t count = grouped + add_failures(failures + grouped, sweeps);
    json_t *file = count > 0 ? traits_file() : NULL;
    if (grouped > 0) {
        struct traits traits = traits_of_run(failures, grouped, examples, file, catalog);
        seed_groups(failures, grouped, &traits);
        join_groups(failures, grouped, &traits, catalog);
        free(traits.passes);
    }
    place_sweeps(failures, grouped, count);
    struct cause *causes = gather(failures, count);
    struct rules rules = rules_of_run(examples, file, catalog);
    json_decref(examples);
    json_decref(sweeps);
    for (size_t i = 0; i < count && causes[i].count; i++) {
        struct blame blame = blame_for(causes[i].members, causes[i].count, &rules);
        insert_in_order(list, of_cause(&causes[i], &blame), rules.places);
        json_object_update(broken, blame.broken);
        json_object_update(touched, blame.touched);
        json_decref(blame.rule);
        json_decref(blame.broken);
        json_decref(blame.touched);
        free(causes[i].members);
    }
    for (size_t i = 0; i < count; i++) {
        symptom_free(&failures[i].symptom);
        free(failures[i].traits);
    }
    rules_free(&rules);
    json_decref(file);
    free(causes);
    free(failures);
}

/* `groups` is an object of them, by name. */
static void add_under(json_t *groups, const char *name, const json_t *result) {
    if (!json_object_get(groups, name))
        json_object_set_new(groups, name, empty_group());
    add_case(json_object_get(groups, name), result);
}

/* Takes that object, and returns its groups, each with its name under this key. */
static json_t *in_order(json_t *groups, const char *key) {
    json_t *list = must(json_array());
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at)) {
        json_t *group = json_incref(json_object_iter_value(at));
        json_object_set_new(group, key, json_string(json_object_iter_key(at)));
        insert_in_order(list, group, NULL);
    }
    json_decref(groups);
    return list;
}

static bool lists(const json_t *array, const json_t *value) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return true;
    return false;
}

/* The one capability or entry for want of which the case is unsupported, or null. */
static const char *sole_lack(const json_t *result, const json_t *implementation) {
    bool no_twin = strcmp(text_at(result, "level"), "lifetime") == 0 &&
                   strcmp(text_at(implementation, "runs"), "twins") == 0;
    if (strcmp(text_at(result, "verdict"), "unsupported") != 0 || no_twin)
        return NULL;
    const char *lack = json_string_value(json_object_get(result, "entry"));
    if (lack && strstr(text_at(result, "reason"), " refuses "))
        lack = text_at(result, "reason");
    const json_t *lacks =
        json_object_get(result, "lacks"); /* A driver need not have all `needs`. */
    const json_t *needs = lacks ? lacks : json_object_get(result, "needs");
    for (size_t i = 0; i < json_array_size(needs); i++) {
        if (!lacks &&
            lists(json_object_get(implementation, "capabilities"), json_array_get(needs, i)))
            continue;
        if (lack)
            return NULL;
        lack = json_string_value(json_array_get(needs, i));
    }
    return lack;
}

static json_t *of_missing(const json_t *results) {
    const json_t *cases = json_object_get(results, "cases");
    json_t *by_name = must(json_object());
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        const char *name = sole_lack(result, json_object_get(results, "implementation"));
        if (name)
            add_under(by_name, name, result);
    }
    return in_order(by_name, "name");
}

/* The files that a compiler refused, by its reason. They test no requirement, so they are no cause.
 */
static json_t *of_rejected(const json_t *cases) {
    json_t *by_reason = must(json_object());
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (!is_rejected(result))
            continue;
        const char *message = text_at(result, "message");
        char *reason = text_clean(message, strlen(message));
        add_under(by_reason, reason, result);
        free(reason);
    }
    return in_order(by_reason, "summary");
}

json_t *triage(const json_t *results, const struct catalog *catalog) {
    const json_t *cases = json_object_get(results, "cases");
    json_t *causes = must(json_array()), *broken = must(json_object()),
           *touched = must(json_object());
    find_causes(causes, broken, touched, cases, catalog);
    json_t *report =
        json_pack("{s:i, s:o, s:o, s:o, s:{s:o, s:o}}", "format", TRIAGE_FORMAT, "causes", causes,
                  "missing", of_missing(results), "rejected", of_rejected(cases), "requirements",
                  "broken", keys_of(broken, NULL), "blocked", keys_of(touched, broken));
    json_decref(broken);
    json_decref(touched);
    return must(report);
}

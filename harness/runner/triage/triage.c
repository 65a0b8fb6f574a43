#include "triage.h"

#include "../base/text.h"
#include "groups.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRIAGE_FORMAT = 1,
    ENTRIES_NAMED = 2,
    COMPANY_LIMIT = 50,
    SUMMARY_LIMIT = 300
};

struct cause {
    const struct failure **members;
    size_t count;
    const struct failure *example;
};

static bool is_observed(const json_t *result) {
    return strcmp(text_at(result, "level"), "observed") == 0;
}

static bool is_rejected(const json_t *result) {
    return strcmp(text_at(result, "failure"), "rejected") == 0;
}

static bool is_binding(const struct failure *failure) {
    return !is_observed(failure->result) && failure->symptom.kind != SYMPTOM_DEPARTURE;
}

/* A contract comes first, a race last, and otherwise what needs and logs least. A case whose
 * requirements are met elsewhere more likely trips over another rule in passing. */
static size_t intricacy(const struct failure *failure) {
    enum {
        NEED = 3,
        GAVE_UP = 100,
        MET_ELSEWHERE = 10,
        NO_CONTRACT = 1000,
        RULE = 5,
        RACE = 10000
    };
    const json_t *result = failure->result;
    return json_array_size(json_object_get(result, "expected")) +
           NEED * json_array_size(json_object_get(result, "needs")) +
           RULE * json_array_size(json_object_get(result, "spec")) +
           (failure->unmet ? 0 : MET_ELSEWHERE) + (failure->symptom.cut_short ? GAVE_UP : 0) +
           (is_binding(failure) ? 0 : NO_CONTRACT) +
           (json_is_object(json_object_get(result, "race")) ? RACE : 0);
}

/* The requirements that the failure bears on. That of an observed case accuses no contract. */
static struct strings rules_of(const struct failure *failure, const struct catalog *catalog) {
    bool departs = failure->symptom.kind == SYMPTOM_DEPARTURE;
    const json_t *ids = json_object_get(failure->result, departs ? "departs" : "spec");
    struct strings rules = {0};
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const struct requirement *rule =
            id && is_observed(failure->result) ? catalog_requirement(catalog, id) : NULL;
        if (id && (!rule || strcmp(rule->level, "observed") == 0))
            strings_include(&rules, id);
    }
    return rules;
}

/* Adds to a number in an object, and returns the sum. */
static json_int_t count_up(json_t *counts, const char *key, json_int_t amount) {
    json_int_t sum = json_integer_value(json_object_get(counts, key)) + amount;
    json_object_set_new_nocheck(counts, key, json_integer(sum));
    return sum;
}

static json_t *keys_of(json_t *set, const json_t *except) {
    json_t *keys = must(json_array());
    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at))
        if (!json_object_get(except, json_object_iter_key(at)))
            json_array_append_new(keys, json_string(json_object_iter_key(at)));
    return keys;
}

/* As in "a, b and 2 more", the example's first. */
static char *name_entries(const struct cause *cause) {
    struct strings entries = {0};
    if (cause->example->symptom.entry)
        strings_include(&entries, cause->example->symptom.entry);
    for (size_t i = 0; i < cause->count; i++)
        if (cause->members[i]->symptom.entry)
            strings_include(&entries, cause->members[i]->symptom.entry);
    char *text = entries.count <= ENTRIES_NAMED
                     ? strings_join(&entries, " and ")
                     : format("%s, %s and %zu more", entries.items[0], entries.items[1],
                              entries.count - ENTRIES_NAMED);
    strings_free(&entries);
    return text;
}

static char *describe(const struct cause *cause) {
    const struct symptom *symptom = &cause->example->symptom;
    char *entries = name_entries(cause);
    const char *in = *entries ? " in " : "";
    char *text = NULL;
    if (symptom->kind == SYMPTOM_EXCEPTION)
        text = format("Unexpected exception%s%s: %s", in, entries, symptom->what);
    else if (symptom->kind == SYMPTOM_CRASH)
        text = format("Crash%s%s%s%s", in, entries, *symptom->what ? ": " : "", symptom->what);
    else if (symptom->kind == SYMPTOM_HANG)
        text = format("Hang in %s", entries);
    else if (symptom->kind == SYMPTOM_DEPARTURE)
        text = format("Departs from the observed %s", symptom->what);
    else
        text = copy(text_at(cause->example->result, "message"));
    free(entries);
    return text;
}

static json_t *summary_of(const struct cause *cause) {
    char *text = describe(cause);
    char *clean = text_clean(text, strlen(text));
    char *cut = text_shorten(clean, SUMMARY_LIMIT);
    json_t *summary = json_string(cut);
    free(text);
    free(clean);
    free(cut);
    return summary;
}

/* Of the example's requirements, the one that most cases of the cause have. */
static json_t *rule_of(const struct cause *cause, const json_t *uses,
                       const struct catalog *catalog) {
    struct strings rules = rules_of(cause->example, catalog);
    const char *best = NULL;
    for (size_t i = 0; i < rules.count; i++)
        if (!best || json_integer_value(json_object_get(uses, rules.items[i])) >
                         json_integer_value(json_object_get(uses, best)))
            best = rules.items[i];
    json_t *rule = best ? json_string(best) : json_null();
    strings_free(&rules);
    return rule;
}

/* A case that was cut short never tested its requirements. Even so, a cause breaks the rule that
 * half of its cases are about. */
static json_t *of_cause(const struct cause *cause, const struct catalog *catalog, json_t *broken,
                        json_t *touched) {
    json_t *ids = must(json_array()), *uses = must(json_object()), *breaks = must(json_object());
    json_int_t binding = 0;
    for (size_t i = 0; i < cause->count; i++) {
        const struct failure *failure = cause->members[i];
        json_array_append(ids, json_object_get(failure->result, "id"));
        binding += is_binding(failure);
        struct strings rules = rules_of(failure, catalog);
        for (size_t j = 0; j < rules.count; j++) {
            count_up(uses, rules.items[j], 1);
            if (!failure->symptom.cut_short)
                count_up(breaks, rules.items[j], 1);
        }
        strings_free(&rules);
    }
    json_t *rule = rule_of(cause, uses, catalog);
    if (json_is_string(rule) &&
        2 * (size_t)count_up(uses, json_string_value(rule), 0) >= cause->count)
        count_up(breaks, json_string_value(rule), 1);
    json_object_update(broken, breaks);
    json_object_update(touched, uses);
    json_t *object =
        json_pack("{s:o, s:O, s:o, s:I, s:o, s:o, s:o}", "summary", summary_of(cause), "example",
                  json_object_get(cause->example->result, "id"), "rule", rule, "binding", binding,
                  "cases", ids, "breaks", keys_of(breaks, NULL), "blocks", keys_of(uses, breaks));
    json_decref(uses);
    json_decref(breaks);
    return must(object);
}

/* How many cases of the cause have the failure's commonest requirement. */
static json_int_t company_of(const struct failure *failure, json_t *uses) {
    const json_t *spec = json_object_get(failure->result, "spec");
    json_int_t most = 0;
    for (size_t i = 0; i < json_array_size(spec); i++) {
        json_int_t used = count_up(uses, json_string_value(json_array_get(spec, i)), 0);
        most = used > most ? used : most;
    }
    return most;
}

/* The simplest of the cases that go wrong in the commonest way, and have a common requirement. */
static const struct failure *example_of(const struct cause *cause) {
    json_t *marks = must(json_object()), *uses = must(json_object());
    json_int_t most = 0;
    for (size_t i = 0; i < cause->count; i++) {
        const struct failure *failure = cause->members[i];
        json_int_t alike = count_up(marks, failure->symptom.mark, is_binding(failure));
        most = alike > most ? alike : most;
        const json_t *spec = json_object_get(failure->result, "spec");
        for (size_t j = 0; j < json_array_size(spec); j++)
            count_up(uses, json_string_value(json_array_get(spec, j)), 1);
    }
    const struct failure *example = NULL;
    json_int_t least = 0;
    for (size_t i = 0; i < cause->count; i++) {
        const struct failure *failure = cause->members[i];
        json_int_t company = company_of(failure, uses);
        json_int_t cost =
            (json_int_t)intricacy(failure) - (company < COMPANY_LIMIT ? company : COMPANY_LIMIT);
        if (count_up(marks, failure->symptom.mark, 0) == most && (!example || cost < least)) {
            example = failure;
            least = cost;
        }
    }
    json_decref(marks);
    json_decref(uses);
    return example;
}

static struct cause *gather(const struct failure *failures, size_t count) {
    struct cause *causes = allocate(count, sizeof *causes);
    for (size_t i = 0; i < count; i++) {
        struct cause *cause = &causes[failures[i].group];
        cause->members = grow(cause->members, cause->count, sizeof(const struct failure *));
        cause->members[cause->count++] = &failures[i];
    }
    for (size_t i = 0; i < count; i++)
        causes[i].example = example_of(&causes[i]);
    return causes;
}

/* Keeps a list in order, most cases first, and takes the item. */
static void insert_by_size(json_t *list, json_t *item) {
    size_t size = json_array_size(json_object_get(item, "cases"));
    size_t at = json_array_size(list);
    while (at > 0 && json_array_size(json_object_get(json_array_get(list, at - 1), "cases")) < size)
        at--;
    json_array_insert_new(list, at, item);
}

/* Takes an object of lists of cases, and makes each an object with its key under this name. */
static json_t *largest_first(json_t *groups, const char *name) {
    json_t *list = must(json_array());
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at))
        insert_by_size(list, json_pack("{s:s, s:O}", name, json_object_iter_key(at), "cases",
                                       json_object_iter_value(at)));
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
    const json_t *needs = json_object_get(result, "needs");
    for (size_t i = 0; i < json_array_size(needs); i++) {
        if (lists(json_object_get(implementation, "capabilities"), json_array_get(needs, i)))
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
        if (name && !json_object_get(by_name, name))
            json_object_set_new(by_name, name, json_array());
        if (name)
            json_array_append(json_object_get(by_name, name), json_object_get(result, "id"));
    }
    return largest_first(by_name, "name");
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
        if (!json_object_get(by_reason, reason))
            json_object_set_new(by_reason, reason, json_array());
        json_array_append(json_object_get(by_reason, reason), json_object_get(result, "id"));
        free(reason);
    }
    return largest_first(by_reason, "summary");
}

json_t *triage(const json_t *results, const struct catalog *catalog) {
    const json_t *cases = json_object_get(results, "cases");
    struct failure *failures = allocate(json_array_size(cases), sizeof *failures);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        if (*text_at(result, "failure") && !is_rejected(result))
            failures[count++] = (struct failure){.result = result, .symptom = symptom_of(result)};
    }
    group_failures(failures, count, cases);

    struct cause *causes = gather(failures, count);
    json_t *list = must(json_array()), *broken = must(json_object()),
           *touched = must(json_object());
    for (size_t i = 0; i < count; i++)
        if (causes[i].count)
            insert_by_size(list, of_cause(&causes[i], catalog, broken, touched));
    json_t *report =
        json_pack("{s:i, s:o, s:o, s:o, s:{s:o, s:o}}", "format", TRIAGE_FORMAT, "causes", list,
                  "missing", of_missing(results), "rejected", of_rejected(cases), "requirements",
                  "broken", keys_of(broken, NULL), "blocked", keys_of(touched, broken));
    for (size_t i = 0; i < count; i++) {
        free(causes[i].members);
        symptom_free(&failures[i].symptom);
    }
    free(causes);
    free(failures);
    json_decref(broken);
    json_decref(touched);
    return must(report);
}

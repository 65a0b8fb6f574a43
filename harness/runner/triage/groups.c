/*
 * Failures with the same exception, crash site or blamed entry have one cause. Two wrong logs have
 * one if they go wrong alike and share a requirement or a folder, or if they share a requirement
 * that no case meets. A likeness alone is not enough: unrelated faults end in the same few events.
 */
#include "groups.h"

#include <stdlib.h>
#include <string.h>

struct grouping {
    struct failure *failures;
    json_t *first; /* For each piece of evidence, the first failure that showed it. */
};

static size_t root_of(struct failure *failures, size_t index) {
    while (failures[index].group != index)
        index = failures[index].group = failures[failures[index].group].group;
    return index;
}

/* Joins the failure to those with the same evidence, which it takes. */
static void join(struct grouping *grouping, size_t index, char *evidence) {
    const json_t *first = json_object_get(grouping->first, evidence);
    if (first) {
        size_t a = root_of(grouping->failures, (size_t)json_integer_value(first));
        size_t b = root_of(grouping->failures, index);
        grouping->failures[a > b ? a : b].group = a > b ? b : a;
    } else {
        json_object_set_new_nocheck(grouping->first, evidence, json_integer((json_int_t)index));
    }
    free(evidence);
}

static void join_within(struct grouping *grouping, size_t index, const char *subject) {
    const struct symptom *symptom = &grouping->failures[index].symptom;
    join(grouping, index, format("alike\n%s\n%s", subject, symptom->mark));
    join(grouping, index, format("instead\n%s\n%s", subject, symptom->instead));
}

static void join_log(struct grouping *grouping, size_t index, const json_t *met) {
    const json_t *result = grouping->failures[index].result;
    const json_t *spec = json_object_get(result, "spec");
    for (size_t i = 0; i < json_array_size(spec); i++) {
        const char *rule = json_string_value(json_array_get(spec, i));
        join_within(grouping, index, rule);
        if (!json_object_get(met, rule)) {
            grouping->failures[index].unmet = true;
            join(grouping, index, format("unmet\n%s", rule));
        }
    }
    const char *id = text_at(result, "id");
    const char *topic_end = strchr(id, '/');
    const char *folder_end = topic_end ? strchr(topic_end + 1, '/') : NULL;
    if (folder_end) {
        char *folder = format("%.*s", (int)(folder_end - id), id);
        join_within(grouping, index, folder);
        free(folder);
    }
}

static json_t *rules_with_a_pass(const json_t *cases) {
    json_t *met = must(json_object());
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *result = json_array_get(cases, i);
        const json_t *spec = json_object_get(result, "spec");
        bool passed =
            !*text_at(result, "failure") && strcmp(text_at(result, "verdict"), "unsupported") != 0;
        for (size_t j = 0; passed && j < json_array_size(spec); j++)
            json_object_set_new(met, json_string_value(json_array_get(spec, j)), json_true());
    }
    return met;
}

void group_failures(struct failure *failures, size_t count, const json_t *cases) {
    struct grouping grouping = {failures, must(json_object())};
    json_t *met = rules_with_a_pass(cases);
    for (size_t i = 0; i < count; i++) {
        const struct symptom *symptom = &failures[i].symptom;
        failures[i].group = i;
        if (symptom->kind == SYMPTOM_LOG)
            join_log(&grouping, i, met);
        else
            join(&grouping, i, format("%d\n%s", symptom->kind, symptom->mark));
    }
    for (size_t i = 0; i < count; i++)
        failures[i].group = root_of(failures, i);
    json_decref(met);
    json_decref(grouping.first);
}

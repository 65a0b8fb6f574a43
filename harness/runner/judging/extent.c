#include "extent.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHARDS_NAMED = 5
};

static json_t *get(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static json_t *of_arguments(const struct strings *list) {
    json_t *array = must(json_array());
    for (size_t i = 0; i < list->count; i++) {
        char *clean = text_clean(list->items[i], strlen(list->items[i]));
        json_array_append_new(array, json_string(clean));
        free(clean);
    }
    return array;
}

json_t *extent_record(const struct selection *selection) {
    bool sharded = selection->shards > 0;
    return must(
        json_pack("{s:o, s:o, s:s?, s:b, s:b, s:I, s:I}", "patterns",
                  of_arguments(&selection->patterns), "spec", of_arguments(&selection->spec),
                  "subject", selection->subject, "only_races", selection->only_races, "only_failed",
                  selection->only_failed, "shard", (json_int_t)(sharded ? selection->shard : 1),
                  "shards", (json_int_t)(sharded ? selection->shards : 1)));
}

/* The ids that the results name, as keys. With `explored`, a race counts only if it was. */
static json_t *named_in(const json_t *results, bool explored) {
    json_t *named = must(json_object());
    size_t i = 0;
    json_t *each = NULL;
    json_array_foreach(get(results, "cases"), i, each) {
        if (!explored || get(get(each, "race"), "schedules"))
            json_object_set_new(named, json_string_value(get(each, "id")), json_true());
    }
    json_array_foreach(get(results, "not_run"), i, each) {
        json_object_set_new(named, json_string_value(each), json_true());
    }
    return named;
}

/* A run of C machines holds no case without one, and no run holds a case of a later release. */
static bool could_hold(const json_t *results, const struct test_case *test) {
    const char *runs = json_string_value(get(get(results, "implementation"), "runs"));
    return (test->machine.file || strcmp(runs, "twins") == 0) &&
           (!test->since || strverscmp(json_string_value(get(results, "kcts")), test->since) >= 0);
}

size_t extent_left_out(const json_t *results, const struct catalog *catalog) {
    json_t *named = named_in(results, false);
    size_t count = 0;
    for (size_t i = 0; i < catalog->case_count; i++)
        count += could_hold(results, &catalog->cases[i]) && !get(named, catalog->cases[i].id);
    json_decref(named);
    return count;
}

static struct strings strings_at(const json_t *record, const char *key) {
    struct strings list = {0};
    for (size_t i = 0; i < json_array_size(get(record, key)); i++)
        strings_include(&list, json_string_value(json_array_get(get(record, key), i)));
    return list;
}

/* Returns whether any case of the selection, with all its shards and passes, was missing. */
static bool add_missing(json_t *results, const json_t *record, const struct catalog *catalog) {
    struct selection whole = {.patterns = strings_at(record, "patterns"),
                              .spec = strings_at(record, "spec"),
                              .subject = json_string_value(get(record, "subject")),
                              .only_races = json_is_true(get(record, "only_races"))};
    bool *chosen = catalog_choose(catalog, &whole);
    json_t *named = named_in(results, whole.only_races);
    json_t *named_at_all = named_in(results, false);
    bool any = false;
    for (size_t i = 0; i < catalog->case_count; i++) {
        const struct test_case *test = &catalog->cases[i];
        if (chosen[i] && could_hold(results, test) && !get(named, test->id)) {
            if (!get(named_at_all, test->id))
                json_array_append_new(get(results, "not_run"), json_string(test->id));
            any = true;
        }
    }
    json_decref(named_at_all);
    json_decref(named);
    free(chosen);
    selection_free(&whole);
    return any;
}

static bool has_shard(const json_t *records, const json_t *like, json_int_t shard) {
    json_t *wanted = must(json_copy((json_t *)like));
    json_object_set_new(wanted, "shard", json_integer(shard));
    bool found = false;
    for (size_t i = 0; i < json_array_size(records); i++)
        found |= json_equal(json_array_get(records, i), wanted);
    json_decref(wanted);
    return found;
}

/* Null if the records hold all of that selection. */
static char *describe_gap(const json_t *records, const json_t *record) {
    if (json_is_true(get(record, "only_failed")))
        return copy("it holds only a rerun of failures");
    json_int_t shards = json_integer_value(get(record, "shards"));
    struct strings absent = {0};
    for (json_int_t shard = 1; shard <= shards && absent.count <= SHARDS_NAMED; shard++)
        if (!has_shard(records, record, shard))
            strings_take(&absent, absent.count < SHARDS_NAMED
                                      ? format("%lld/%lld", (long long)shard, (long long)shards)
                                      : copy("more"));
    char *names = strings_join(&absent, ", ");
    char *gap =
        absent.count ? format("it lacks the shard%s %s", absent.count > 1 ? "s" : "", names) : NULL;
    free(names);
    strings_free(&absent);
    return gap;
}

void extent_join_shards(json_t *results) {
    const json_t *records = get(results, "selections");
    json_t *joined = must(json_array());
    for (size_t i = 0; i < json_array_size(records); i++) {
        json_t *record = must(json_copy(json_array_get(records, i)));
        char *gap = describe_gap(records, record);
        if (!gap)
            json_object_update_new(record, json_pack("{s:i, s:i}", "shard", 1, "shards", 1));
        if (gap || !has_shard(joined, record, 1))
            json_array_append(joined, record);
        json_decref(record);
        free(gap);
    }
    json_object_set_new(results, "selections", joined);
}

char *extent_add_missing(json_t *results, const struct catalog *catalog) {
    const json_t *records = get(results, "selections");
    char *first = NULL;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        char *gap = describe_gap(records, record);
        if (gap && add_missing(results, record, catalog) && !first)
            first = gap;
        else
            free(gap);
    }
    return first;
}

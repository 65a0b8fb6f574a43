#include "results_file.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

/* The types are String, Integer, Number, Boolean, Object, a List of strings, an Array of objects,
 * and Events. A small letter allows null too. */
struct key {
    const char *name;
    char type;
};

static const struct key run_keys[] = {{"kcts", 'S'},     {"implementation", 'O'},
                                      {"strict", 'B'},   {"required", 'L'},
                                      {"repeat", 'I'},   {"complete", 'B'},
                                      {"stopped", 's'},  {"exit_status", 'I'},
                                      {"seconds", 'N'},  {"summary", 'O'},
                                      {"problems", 'L'}, {"not_run", 'L'},
                                      {"cases", 'A'},    {0}};
static const struct key implementation_keys[] = {
    {"name", 'S'}, {"version", 'S'}, {"runs", 'S'}, {"capabilities", 'L'}, {"emulated", 'L'}, {0}};
static const struct key case_keys[] = {{"id", 'S'},         {"spec", 'L'},        {"level", 'S'},
                                       {"needs", 'L'},      {"verdict", 'S'},     {"outcome", 'S'},
                                       {"failure", 's'},    {"message", 's'},     {"reason", 's'},
                                       {"expected", 'E'},   {"actual", 'E'},      {"race", 'o'},
                                       {"difference", 'o'}, {"diagnostics", 'S'}, {0}};
static const struct key selection_keys[] = {
    {"patterns", 'L'},    {"spec", 'L'},  {"subject", 's'}, {"only_races", 'B'},
    {"only_failed", 'B'}, {"shard", 'I'}, {"shards", 'I'},  {0}};
static const struct key difference_keys[] = {{"index", 'I'}, {"kind", 'S'}, {0}};

static bool is_event(const json_t *value) {
    return json_is_string(json_object_get(value, "thread")) &&
           json_is_string(json_object_get(value, "kind")) &&
           json_is_string(json_object_get(value, "detail"));
}

static bool is_array_of(const json_t *array, char type) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!(type == 'L'   ? json_is_string(item)
              : type == 'A' ? json_is_object(item)
                            : is_event(item)))
            return false;
    }
    return json_is_array(array);
}

static bool has_type(const json_t *value, char type) {
    switch (type) {
    case 's':
        return json_is_string(value) || json_is_null(value);
    case 'o':
        return json_is_object(value) || json_is_null(value);
    case 'S':
        return json_is_string(value);
    case 'I':
        return json_is_integer(value) && json_integer_value(value) >= 0;
    case 'N':
        return json_is_number(value);
    case 'B':
        return json_is_boolean(value);
    case 'O':
        return json_is_object(value);
    default:
        return is_array_of(value, type);
    }
}

static void check_keys(const char *path, const char *owner, const json_t *object,
                       const struct key *keys) {
    for (; keys->name; keys++) {
        const json_t *value = json_object_get(object, keys->name);
        if (!has_type(value, keys->type))
            die("%s is not a sound results file: %s %s `%s`", path, owner,
                value ? "has a wrong value for" : "lacks", keys->name);
    }
}

static void check_cases(const char *path, const json_t *cases) {
    json_t *seen = must(json_object());
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        const json_t *difference = json_object_get(entry, "difference");
        char *owner = format("its case %zu", i + 1);
        check_keys(path, owner, entry, case_keys);
        if (json_is_object(difference))
            check_keys(path, owner, difference, difference_keys);
        const char *id = json_string_value(json_object_get(entry, "id"));
        if (json_object_get(seen, id))
            die("%s holds the case %s twice", path, text_clean(id, strlen(id)));
        json_object_set_new(seen, id, json_true());
        free(owner);
    }
    json_decref(seen);
}

json_t *results_load(const char *path) {
    size_t size = 0;
    char *bytes = file_read(path, "a results file", RESULTS_SIZE_LIMIT, &size);
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *results = json_loadb(bytes + mark, size - mark, 0, &error);
    free(bytes);
    if (!results)
        die("%s:%d: this is not JSON in UTF-8, as `kcts run --json` writes it: %s", path,
            error.line, text_clean(error.text, strlen(error.text)));
    const json_t *version = json_object_get(results, "format");
    if (json_is_integer(version) && json_integer_value(version) != RESULTS_FORMAT)
        die("%s has format %lld, and this kcts reads %d", path,
            (long long)json_integer_value(version), RESULTS_FORMAT);
    check_keys(path, "it", results, (const struct key[]){{"format", 'I'}, {0}});
    check_keys(path, "it", results, run_keys);
    check_keys(path, "its implementation", json_object_get(results, "implementation"),
               implementation_keys);
    check_cases(path, json_object_get(results, "cases"));
    const json_t *selections = json_object_get(results, "selections");
    if (selections)
        check_keys(path, "it", results, (const struct key[]){{"selections", 'A'}, {0}});
    for (size_t i = 0; i < json_array_size(selections); i++)
        check_keys(path, "a selection", json_array_get(selections, i), selection_keys);
    return results;
}

json_t *of_strings(const struct strings *list) {
    json_t *array = must(json_array());
    for (size_t i = 0; i < list->count; i++)
        must(json_array_append_new(array, json_string(list->items[i])) == 0 ? array : NULL);
    return array;
}

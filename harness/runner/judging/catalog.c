#include "catalog.h"

#include <errno.h>
#include <jansson.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

enum {
    CATALOG_FORMAT = 1
};

char *home_path(const char *name) {
    const char *chosen = getenv("KCTS_HOME");
    bool overridden = chosen && *chosen;
    const char *anchor = overridden ? chosen : "/proc/self/exe";
    char *real = realpath(anchor, NULL);
    if (!real)
        die("cannot find the suite's files: %s: %s", anchor, strerror(errno));
    char *path = format("%s/%s", overridden ? real : dirname(real), name);
    free(real);
    return path;
}

char *home_read(char *name) {
    char *path = home_path(name);
    FILE *in = fopen(path, "re");
    char *text = NULL;
    size_t capacity = 0;
    if (!in || getdelim(&text, &capacity, '\0', in) < 0)
        die("cannot read %s: %s", path, in && feof(in) ? "it is empty" : strerror(errno));
    fclose(in);
    free(path);
    free(name);
    return text;
}

_Noreturn static void unsound(const char *cause) {
    die("%s: %s", home_path("catalog.json"), cause);
}

static void unpack(json_t *value, const char *shape, ...) {
    va_list arguments;
    va_start(arguments, shape);
    json_error_t error;
    int failed = json_vunpack_ex(value, &error, 0, shape, arguments);
    va_end(arguments);
    if (failed)
        unsound(error.text);
}

static size_t length_of(json_t *array) {
    unpack(array, "[]");
    return json_array_size(array);
}

static struct strings read_strings(json_t *array) {
    struct strings list = {0};
    for (size_t i = 0; i < length_of(array); i++) {
        const char *text = "";
        unpack(json_array_get(array, i), "s", &text);
        strings_include(&list, text);
    }
    return list;
}

static struct location read_location(json_t *object) {
    struct location where = {0};
    if (!json_is_null(object))
        unpack(object, "{s:s, s:i}", "file", &where.file, "line", &where.line);
    return where;
}

static void read_log(struct log *log, json_t *array) {
    for (size_t i = 0; i < length_of(array); i++) {
        struct event event = {0};
        unpack(json_array_get(array, i), "{s:s, s:s, s:s}", "thread", &event.thread, "kind",
               &event.kind, "detail", &event.detail);
        log_add(log, &event);
    }
}

const char *const freedom_names[] = {
    "any-cancellation", "or", "any-thread", "optional", "extra", "later", "earlier", "any-order"};

static struct mark read_mark(json_t *object, size_t line) {
    struct mark mark = {.line = line};
    const char *freedom = "";
    json_t *arguments = NULL;
    unpack(object, "{s:s, s:s, s:o}", "rule", &mark.rule, "freedom", &freedom, "arguments",
           &arguments);
    while (strcmp(freedom_names[mark.freedom], freedom) != 0)
        if (++mark.freedom == FREEDOM_COUNT)
            unsound(format("there is no freedom '%s'", freedom));
    mark.arguments = read_strings(arguments);
    return mark;
}

static void read_pattern(struct pattern *pattern, json_t *object, size_t log_count) {
    json_t *events = NULL;
    int log = 0;
    unpack(object, "{s:i, s:o}", "log", &log, "events", &events);
    pattern->stands_for = (size_t)log;
    if (pattern->stands_for >= log_count)
        unsound("a pattern stands for no log");
    pattern->rule = json_string_value(json_object_get(object, "rule"));
    read_log(&pattern->log, events);
    for (size_t line = 0; line < pattern->log.count; line++) {
        json_t *marks = json_object_get(json_array_get(events, line), "marks");
        for (size_t i = 0; i < json_array_size(marks); i++) {
            pattern->marks = grow(pattern->marks, pattern->mark_count, sizeof *pattern->marks);
            pattern->marks[pattern->mark_count++] = read_mark(json_array_get(marks, i), line);
        }
    }
}

static void read_leeway(struct test_case *test, json_t *object) {
    test->copies = json_string_value(json_object_get(object, "copies"));
    json_t *patterns = json_object_get(object, "patterns");
    test->pattern_count = json_array_size(patterns);
    if (test->pattern_count > 0 || test->plan)
        test->observed = read_strings(json_object_get(object, "observed"));
    if (test->pattern_count == 0)
        return;
    test->patterns = allocate(test->pattern_count, sizeof *test->patterns);
    for (size_t i = 0; i < test->pattern_count; i++)
        read_pattern(&test->patterns[i], json_array_get(patterns, i), test->log_count);
}

static void read_case(struct test_case *test, json_t *object) {
    json_t *spec = NULL, *needs = NULL, *logs = NULL, *machine = NULL, *twin = NULL;
    int race = 0;
    unpack(object, "{s:s, s:s, s:o, s:o, s:o, s:b, s:o, s:o}", "id", &test->id, "level",
           &test->level, "spec", &spec, "needs", &needs, "logs", &logs, "race", &race, "machine",
           &machine, "twin", &twin);
    test->race = race;
    json_t *features = json_object_get(object, "features");
    for (size_t i = 0; i < json_array_size(features); i++) {
        const char *feature = "";
        unpack(json_array_get(features, i), "s", &feature);
        test->is_main |= strcmp(feature, "suspend-main") == 0;
    }
    unpack(object, "{s?s, s?s, s?s}", "since", &test->since, "subject", &test->subject, "serves",
           &test->serves);
    test->plan = json_string_value(json_object_get(object, "plan"));
    test->spec = read_strings(spec);
    test->needs = read_strings(needs);
    unpack(object, "{s?o}", "twin_needs", &needs);
    test->twin_needs = read_strings(needs);
    json_t *bridge = json_object_get(object, "bridge");
    if ((test->crosses = json_is_object(bridge))) {
        unpack(bridge, "{so, so}", "needs", &needs, "features", &features);
        test->bridge_needs = read_strings(needs);
        test->features = read_strings(features);
    }
    test->machine = read_location(machine);
    test->twin = read_location(twin);
    test->log_count = length_of(logs);
    if (test->log_count == 0 || (test->log_count > 1 && !race))
        unsound(format("case %s has %zu expected logs", test->id, test->log_count));
    test->logs = allocate(test->log_count, sizeof *test->logs);
    for (size_t i = 0; i < test->log_count; i++)
        read_log(&test->logs[i], json_array_get(logs, i));
    read_leeway(test, object);
}

static void read_requirement(struct requirement *rule, json_t *object) {
    unpack(object, "{s:s, s:s, s:s, s:s, s:s, s:s}", "id", &rule->id, "title", &rule->title, "text",
           &rule->text, "level", &rule->level, "subject", &rule->subject, "source", &rule->source);
    rule->where = read_location(object);
}

static void read_catalog(struct catalog *catalog) {
    char *path = home_path("catalog.json");
    json_error_t error;
    *catalog = (struct catalog){.json = json_load_file(path, 0, &error)};
    free(path);
    if (!catalog->json)
        unsound(error.text);
    int version = 0;
    unpack(catalog->json, "{s:i}", "format", &version);
    if (version != CATALOG_FORMAT)
        unsound(format("it has format %d, and this runner reads %d", version, CATALOG_FORMAT));

    json_t *capabilities = NULL, *requirements = NULL, *cases = NULL;
    unpack(catalog->json, "{s:s, s:o, s:o, s:o}", "version", &catalog->version, "capabilities",
           &capabilities, "requirements", &requirements, "cases", &cases);
    catalog->capabilities = read_strings(capabilities);
    catalog->requirement_count = length_of(requirements);
    catalog->requirements = allocate(catalog->requirement_count, sizeof *catalog->requirements);
    for (size_t i = 0; i < catalog->requirement_count; i++)
        read_requirement(&catalog->requirements[i], json_array_get(requirements, i));
    catalog->case_count = length_of(cases);
    catalog->cases = allocate(catalog->case_count, sizeof *catalog->cases);
    for (size_t i = 0; i < catalog->case_count; i++)
        read_case(&catalog->cases[i], json_array_get(cases, i));
    json_t *self_tests = json_object_get(catalog->json, "self_tests");
    catalog->self_test_count = json_array_size(self_tests);
    catalog->self_tests = allocate(catalog->self_test_count, sizeof *catalog->self_tests);
    for (size_t i = 0; i < catalog->self_test_count; i++) {
        read_case(&catalog->self_tests[i], json_array_get(self_tests, i));
        if (!catalog->self_tests[i].serves)
            unsound("a self-test serves no case");
    }
}

/* To free it would take a fifth of a short command's time. */
void catalog_load(struct catalog *catalog) {
    static struct catalog kept;
    if (!kept.json)
        read_catalog(&kept);
    *catalog = kept;
}

static const struct test_case *find(const struct test_case *cases, size_t count, const char *id) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(cases[i].id, id) == 0)
            return &cases[i];
    return NULL;
}

const struct test_case *catalog_case(const struct catalog *catalog, const char *id) {
    return find(catalog->cases, catalog->case_count, id);
}

const struct test_case *catalog_self_test(const struct catalog *catalog, const char *id) {
    return find(catalog->self_tests, catalog->self_test_count, id);
}

const struct requirement *catalog_requirement(const struct catalog *catalog, const char *id) {
    for (size_t i = 0; i < catalog->requirement_count; i++)
        if (strcmp(catalog->requirements[i].id, id) == 0)
            return &catalog->requirements[i];
    return NULL;
}

bool self_test_serves(const struct test_case *self_test, const struct test_case *test) {
    const char *kind = test->machine.file ? "with-machine" : "without-machine";
    return strcmp(self_test->serves, "all") == 0 || strcmp(self_test->serves, kind) == 0;
}

const char *catalog_since(const struct catalog *catalog, const char *capability) {
    return json_string_value(json_object_get(json_object_get(catalog->json, "since"), capability));
}

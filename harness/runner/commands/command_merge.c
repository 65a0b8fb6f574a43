/* kcts merge */
#include "../base/text.h"
#include "../judging/extent.h"
#include "../judging/results_file.h"
#include "../output/formats.h"
#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts merge RESULTS.json... --json FILE\n"
    "Joins runs of one implementation on different cases, such as shards, into one.\n"
    "A race may be in two of them, if one is a run with --explore.\n"
    "The result is incomplete if a shard is missing, or a part is of --only-failed.\n"
    "\n"
    "  --json FILE  where to write the results; - is standard output\n"
    "\n"
    "Exit status: 0 if the file was written, whatever it says; else 2.\n";

static json_t *get(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static bool is(const json_t *object, const char *key, const char *text) {
    return strcmp(json_string_value(get(object, key)), text) == 0;
}

static bool has(const json_t *array, const json_t *value) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), value))
            return true;
    return false;
}

static bool has_all(const json_t *array, const json_t *values) {
    for (size_t i = 0; i < json_array_size(values); i++)
        if (!has(array, json_array_get(values, i)))
            return false;
    return true;
}

static void unite(json_t *into, const json_t *from, const char *key) {
    for (size_t i = 0; i < json_array_size(get(from, key)); i++)
        if (!has(get(into, key), json_array_get(get(from, key), i)))
            json_array_append(get(into, key), json_array_get(get(from, key), i));
}

struct merger {
    const char *first; /* The path of the file that `run` started from. */
    json_t *run;
    json_t *cases; /* By id. */
    bool abandoned;
};

static void check_same(const struct merger *merger, const char *path, const json_t *ours,
                       const json_t *theirs, const char *key) {
    const json_t *a = get(ours, key);
    const json_t *b = get(theirs, key);
    if (json_is_array(a) ? !has_all(a, b) || !has_all(b, a) : !json_equal(a, b))
        die("%s and %s are not parts of one run: `%s` is %s in one, and %s in the other",
            merger->first, path, key, json_dumps(a, JSON_ENCODE_ANY | JSON_ENSURE_ASCII),
            json_dumps(b, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
}

/* A part in which no case ran, or no twin of --each, heard no hello. */
static bool is_nameless(const json_t *implementation) {
    return is(implementation, "name", "unknown") &&
           json_array_size(get(implementation, "capabilities")) == 0;
}

/* Each self-test once: as it failed in a part, if it did in any. */
static void join_self_tests(json_t *ours, const json_t *theirs) {
    for (size_t i = 0; i < json_array_size(theirs); i++) {
        json_t *test = json_array_get(theirs, i);
        size_t at = 0;
        while (at < json_array_size(ours) &&
               !json_equal(get(json_array_get(ours, at), "id"), get(test, "id")))
            at++;
        if (at == json_array_size(ours))
            json_array_append(ours, test);
        else if (json_is_string(get(test, "failure")))
            json_array_set(ours, at, test);
    }
}

static void join_runs(struct merger *merger, const char *path, const json_t *part) {
    json_t *run = merger->run;
    json_t *theirs = get(part, "implementation");
    if (is_nameless(get(run, "implementation")))
        json_object_set(run, "implementation", theirs);
    json_t *ours = get(run, "implementation");
    static const char *const identity[] = {"name", "version", "runs"};
    static const char *const terms[] = {"kcts", "strict", "required"};
    for (size_t i = 0; !is_nameless(theirs) && i < COUNT_OF(identity); i++)
        check_same(merger, path, ours, theirs, identity[i]);
    if (get(ours, "libraries") && get(theirs, "libraries") && !is_nameless(theirs))
        check_same(merger, path, ours, theirs, "libraries");
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        check_same(merger, path, run, part, terms[i]);
    unite(ours, theirs, "capabilities");
    unite(ours, theirs, "emulated");
    unite(run, part, "problems");
    unite(run, part, "not_run");
    unite(run, part, "selections");
    join_self_tests(get(run, "self_tests"), get(part, "self_tests"));
    if (json_integer_value(get(part, "repeat")) < json_integer_value(get(run, "repeat")))
        json_object_set(run, "repeat", get(part, "repeat"));
    if (json_is_true(get(run, "complete"))) {
        json_object_set(run, "complete", get(part, "complete"));
        json_object_set(run, "stopped", get(part, "stopped"));
    }
    double seconds =
        json_number_value(get(run, "seconds")) + json_number_value(get(part, "seconds"));
    json_object_set_new(run, "seconds", json_real(seconds));
}

static bool is_explored(const json_t *entry) {
    return get(get(entry, "race"), "schedules") != NULL;
}

/* Of a race that was both explored and run in rounds, the result that says more is kept. */
static int weight(const json_t *entry) {
    if (is(entry, "outcome", "failed"))
        return 6 + is_explored(entry);
    if (json_is_string(get(entry, "failure")))
        return 4 + is_explored(entry);
    if (is(entry, "verdict", "unsupported"))
        return -1 - is_explored(entry);
    return is_explored(entry) ? 2 * json_is_true(get(get(entry, "race"), "exhausted")) : 1;
}

/* What an earlier merge found missing may be in another file now. */
static void forget_missing(json_t *part) {
    if (!json_is_string(get(part, "missing")) ||
        !json_equal(get(part, "missing"), get(part, "stopped")))
        return;
    json_object_set_new(part, "complete", json_true());
    json_object_set_new(part, "stopped", json_null());
    json_array_clear(get(part, "not_run"));
}

static void add(struct merger *merger, const char *path) {
    json_t *part = results_load(path);
    forget_missing(part);
    if (!get(part, "selections"))
        json_object_set_new(part, "selections", json_array());
    if (merger->run) {
        join_runs(merger, path, part);
    } else {
        merger->run = json_incref(part);
        merger->first = path;
    }
    merger->abandoned |= json_is_false(get(part, "complete")) &&
                         json_integer_value(get(part, "exit_status")) == STATUS_CANNOT_JUDGE;
    for (size_t i = 0; i < json_array_size(get(part, "cases")); i++) {
        json_t *entry = json_array_get(get(part, "cases"), i);
        const char *id = json_string_value(get(entry, "id"));
        const json_t *earlier = get(merger->cases, id);
        if (earlier && is_explored(earlier) == is_explored(entry))
            die("%s holds %s, as an earlier file does; the runs must be of different cases", path,
                text_clean(id, strlen(id)));
        if (!earlier || weight(entry) > weight(earlier))
            json_object_set(merger->cases, id, entry);
    }
    json_decref(part);
}

/* In the corpus's order. Cases of another release come last. */
static json_t *take_cases(json_t *by_id, const struct catalog *catalog) {
    json_t *cases = must(json_array());
    for (size_t i = 0; i < catalog->case_count; i++) {
        json_t *entry = get(by_id, catalog->cases[i].id);
        if (entry)
            json_array_append(cases, entry);
        json_object_del(by_id, catalog->cases[i].id);
    }
    for (void *at = json_object_iter(by_id); at; at = json_object_iter_next(by_id, at))
        json_array_append(cases, json_object_iter_value(at));
    return cases;
}

/* A file of 1.1 or before gives a race with no contest the verdict `pass`. */
static bool is_empty_pass(const json_t *entry) {
    const json_t *race = get(entry, "race");
    const char *extent = json_string_value(get(race, "extent"));
    return json_is_true(get(race, "thin")) && !(extent && strcmp(extent, "replayed") == 0);
}

static void judge(json_t *run, bool abandoned) {
    const json_t *cases = get(run, "cases");
    struct totals totals = {.failed = json_array_size(get(run, "problems")),
                            .skipped = json_array_size(get(run, "not_run"))};
    size_t empty_passes = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        totals.passed += is(entry, "outcome", "passed");
        totals.failed += is(entry, "outcome", "failed");
        totals.skipped += is(entry, "outcome", "skipped");
        totals.known += is(entry, "verdict", "known-failure");
        empty_passes += is(entry, "outcome", "passed") && is_empty_pass(entry);
    }
    json_object_set_new(run, "summary", of_totals(&totals));
    totals.passed -= empty_passes;
    enum status status = status_of(&totals, json_is_false(get(run, "complete")), abandoned);
    json_object_set_new(run, "exit_status", json_integer(status));
}

static void conclude(struct merger *merger) {
    json_t *run = merger->run;
    json_t *not_run = get(run, "not_run");
    for (size_t i = json_array_size(not_run); i-- > 0;)
        if (get(merger->cases, json_string_value(json_array_get(not_run, i))))
            json_array_remove(not_run, i);
    struct catalog catalog;
    catalog_load(&catalog);
    json_object_set_new(run, "cases", take_cases(merger->cases, &catalog));
    extent_join_shards(run);
    char *missing = extent_add_missing(run, &catalog);
    json_object_set_new(run, "missing", missing ? json_string(missing) : json_null());
    if (missing && json_is_true(get(run, "complete"))) {
        json_object_set_new(run, "complete", json_false());
        json_object_set(run, "stopped", get(run, "missing"));
    }
    if (missing)
        fprintf(stderr, "kcts: the merged run is incomplete: %s\n", missing);
    json_object_set_new(run, "left_out", json_integer((json_int_t)extent_left_out(run, &catalog)));
    judge(run, merger->abandoned);
    free(missing);
}

enum status command_merge(int argc, char **argv) {
    static const struct option table[] = {
        {"json", required_argument, NULL, 'j'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *output = NULL;
    while (next_option(argc, argv, table, help) != -1)
        output = optarg;
    if (!output || !*output || optind == argc)
        die("merge needs results files, and --json FILE; see `kcts merge --help`");
    struct merger merger = {.cases = must(json_object())};
    for (int i = optind; i < argc; i++)
        add(&merger, argv[i]);
    conclude(&merger);
    struct buffer buffer;
    print_results(buffer_open(&buffer), merger.run);
    char *text = buffer_close(&buffer);
    if (strcmp(output, "-") == 0)
        fputs(text, stdout);
    else
        file_replace(output, text);
    free(text);
    json_decref(merger.cases);
    json_decref(merger.run);
    return STATUS_CONFORMS;
}

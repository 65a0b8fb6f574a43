#include "export.h"

#include "../judging/results_file.h"
#include "standalone.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Of the manifest that tools/export leaves in the runner's home, and of the one written here. */
enum {
    HOME_FORMAT = 1,
    EXPORT_FORMAT = 1
};

struct plan {
    const struct export_request *request;
    struct export *export;
    struct catalog catalog;
    struct strings capabilities;
    struct strings needed;     /* Those whose support the program takes. */
    struct strings twin_files; /* The sources that hold a chosen twin. */
    json_t *home;
    json_t *cases, *self_tests, *program, *left_out; /* For the manifest written here. */
};

_Noreturn static void unsound(const char *cause) {
    die("%s: %s", home_path("kotlin/manifest.json"), cause);
}

static const char *text_of(const json_t *value) {
    if (!json_is_string(value))
        unsound("a string is missing");
    return json_string_value(value);
}

static const char *field(const json_t *object, const char *key) {
    return text_of(json_object_get(object, key));
}

static json_t *load_home(void) {
    char *path = home_path("kotlin/manifest.json");
    json_error_t error;
    json_t *home = json_load_file(path, 0, &error);
    free(path);
    if (!home)
        unsound(error.text);
    if (json_integer_value(json_object_get(home, "format")) != HOME_FORMAT)
        unsound("it belongs to another version of kcts");
    return home;
}

/* Takes both strings. */
static void add_file(struct plan *plan, char *path, char *text) {
    strings_take(&plan->export->paths, path);
    strings_take(&plan->export->texts, text);
}

static void append(json_t *array, json_t *value) {
    must(json_array_append_new(array, value) == 0 ? array : NULL);
}

/* Takes the text. */
static void add_to_program(struct plan *plan, const char *name, char *text) {
    char *path = format("program/%s", name);
    append(plan->program, json_string(path));
    add_file(plan, path, text);
}

static bool fits(const struct strings *capabilities, const json_t *source) {
    const json_t *needs = json_object_get(source, "needs");
    for (size_t i = 0; i < json_array_size(needs); i++) {
        const char *need = text_of(json_array_get(needs, i));
        bool absence = need[0] == '!';
        if (strings_have(capabilities, need + absence) == absence)
            return false;
    }
    return true;
}

/* A twin comes in its file, or cut out of it if the others there need more than the platform has.
 */
static const json_t *fitting_form(const struct plan *plan, const json_t *forms) {
    const json_t *sources = json_object_get(plan->home, "sources");
    for (size_t i = 0; i < json_array_size(forms); i++)
        if (fits(&plan->capabilities,
                 json_object_get(sources, field(json_array_get(forms, i), "source"))))
            return json_array_get(forms, i);
    return NULL;
}

static void add_standalone(struct plan *plan, json_t *list, const struct test_case *test,
                           const json_t *twin) {
    bool box = plan->request->format == FORMAT_BOX;
    struct platform platform = plan->request->platform;
    /* A case on several threads is left out, so the others can be common Kotlin. */
    platform.no_threads = !platform.threads.path && !strings_have(&test->twin_needs, "threads");
    char *text = platform_twin_text(&platform, test->id);
    const char *obstacle = standalone_obstacle(test, text, box);
    if (obstacle) {
        if (!test->serves)
            append(plan->left_out, json_pack("{s:s, s:s}", "id", test->id, "reason", obstacle));
        free(text);
        return;
    }
    char *path = format("cases/%s.kt", test->id);
    char *output = box ? NULL : format("cases/%s.out", test->id);
    append(list,
           json_pack("{s:s, s:o, s:o, s:s, s:s*}", "id", test->id, "spec", of_strings(&test->spec),
                     "needs", of_strings(&test->twin_needs), "file", path, "output", output));
    const char *function = strrchr(field(twin, "function"), '.');
    if (!function)
        unsound("a twin has no package");
    add_file(plan, path,
             box ? standalone_box(test, text, function + 1) : standalone_program(test, text));
    if (output)
        add_file(plan, output, standalone_output(test));
}

/* Cases on the compiler take only the support that they need. One with a C machine also asks
 * something of the runtime, so it must be able to tell a wrong thread. */
static void add_needs(struct plan *plan, const struct test_case *test, const char *source) {
    const json_t *sources = json_object_get(plan->home, "sources");
    const json_t *needs = json_object_get(json_object_get(sources, source), "needs");
    for (size_t i = 0; i < json_array_size(needs); i++)
        strings_include(&plan->needed, text_of(json_array_get(needs, i)));
    bool takes_all = !test->serves && (!test->subject || strcmp(test->subject, "compiler") != 0);
    bool asks_thread = test->machine.file || plan->request->platform.threads.path;
    for (size_t i = 0; i < plan->capabilities.count; i++) {
        const char *name = plan->capabilities.items[i];
        if (takes_all || (asks_thread && strcmp(name, "threads") == 0))
            strings_include(&plan->needed, name);
    }
}

/* Adds the twin to the export and to this list of the manifest, if the platform can have it. */
static void add_twin(struct plan *plan, json_t *list, const struct test_case *test) {
    const json_t *twins = json_object_get(plan->home, "cases");
    const json_t *twin = fitting_form(plan, json_object_get(twins, test->id));
    if (twin && plan->request->format != FORMAT_PROTOCOL) {
        add_standalone(plan, list, test, twin);
    } else if (twin && json_object_get(json_object_get(plan->home, "mains"), test->id)) {
        char *path = format("cases/%s.kt", test->id);
        append(plan->left_out, json_pack("{s:s, s:s, s:s}", "id", test->id, "reason",
                                         "it tests the main function", "file", path));
        add_file(plan, path, platform_twin_text(&plan->request->platform, test->id));
    } else if (twin) {
        const char *name = field(twin, "source");
        strings_include(&plan->twin_files, name);
        add_needs(plan, test, name);
        char *path = format("cases/%s.kt", test->id);
        append(list, json_pack("{s:s, s:s, s:o, s:s, s:s, s:s+}", "id", test->id, "level",
                               test->level, "needs", of_strings(&test->twin_needs), "file", path,
                               "function", field(twin, "function"), "source", "program/", name));
        add_file(plan, path, platform_twin_text(&plan->request->platform, test->id));
    }
}

static void add_cases(struct plan *plan) {
    const struct catalog *catalog = &plan->catalog;
    bool *chosen = catalog_select(catalog, &plan->request->selection);
    bool *wanted = allocate(catalog->self_test_count, sizeof *wanted);
    for (size_t i = 0; i < catalog->case_count; i++) {
        size_t before = json_array_size(plan->cases);
        if (chosen[i])
            add_twin(plan, plan->cases, &catalog->cases[i]);
        for (size_t j = 0; j < catalog->self_test_count; j++)
            wanted[j] |= json_array_size(plan->cases) > before &&
                         self_test_serves(&catalog->self_tests[j], &catalog->cases[i]);
    }
    for (size_t i = 0; i < catalog->self_test_count; i++)
        if (wanted[i])
            add_twin(plan, plan->self_tests, &catalog->self_tests[i]);
    free(wanted);
    free(chosen);
    plan->export->case_count = json_array_size(plan->cases);
    plan->export->left_out = json_array_size(plan->left_out);
    const json_t *first = json_array_get(plan->left_out, 0);
    if (plan->export->case_count == 0 && first)
        die("only kcts can judge the selected cases; of %s, %s", field(first, "id"),
            field(first, "reason"));
    if (plan->export->case_count == 0)
        die("no selected case has a twin within the capabilities %s",
            strings_join(&plan->capabilities, ", "));
}

/* Helpers serve the twins in their folder. */
static bool is_wanted(const struct plan *plan, const char *name, const char *role) {
    if (strcmp(role, "helpers") != 0)
        return strcmp(role, "support") == 0 || strings_have(&plan->twin_files, name);
    const char *slash = strrchr(name, '/');
    for (size_t i = 0; slash && i < plan->twin_files.count; i++)
        if (strncmp(plan->twin_files.items[i], name, (size_t)(slash - name) + 1) == 0)
            return true;
    return false;
}

static void add_sources(struct plan *plan) {
    const char *own = plan->request->platform.threads.text;
    const char *name = NULL;
    json_t *source = NULL;
    json_object_foreach(json_object_get(plan->home, "sources"), name, source) {
        bool replaced = own && strcmp(name, "support/threads.kt") == 0;
        if (fits(&plan->needed, source) && is_wanted(plan, name, field(source, "role")))
            add_to_program(plan, name,
                           replaced ? copy(own) : home_read(format("kotlin/sources/%s", name)));
    }
}

enum {
    TWINS_IN_A_FUNCTION = 500 /* A method on the JVM has room for about 2,000. */
};

static char *table_text(const struct plan *plan) {
    json_t *twins = must(json_copy(plan->self_tests));
    json_array_extend(twins, plan->cases);
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs("package kcts.program\n\nimport kcts.*\n\nfun twinIds() = arrayOf(\n", out);
    for (size_t i = 0; i < json_array_size(twins); i++)
        fprintf(out, "    \"%s\",\n", field(json_array_get(twins, i), "id"));
    fputs(")\n\nfun runTwin(id: String) {\n    when (id) {\n", out);
    struct buffer sweeps;
    buffer_open(&sweeps);
    for (size_t i = 0, listed = 0; i < json_array_size(twins); i++) {
        const json_t *twin = json_array_get(twins, i);
        const struct test_case *test = catalog_case(&plan->catalog, field(twin, "id"));
        if (test && test->plan) {
            fprintf(sweeps.stream,
                    "        \"%s\" -> runSweep(id, asked.ifEmpty { \"%s\" }) { %s() }\n", test->id,
                    test->plan, field(twin, "function"));
            continue;
        }
        if (listed++ > 0 && listed % TWINS_IN_A_FUNCTION == 1)
            fprintf(out,
                    "        else -> runTwinFrom%zu(id)\n    }\n}\n\n"
                    "fun runTwinFrom%zu(id: String) {\n    when (id) {\n",
                    i, i);
        fprintf(out, "        \"%s\" -> runCase(id) { %s() }\n", field(twin, "id"),
                field(twin, "function"));
    }
    char *rows = buffer_close(&sweeps);
    if (*rows)
        fprintf(
            out,
            "        else -> runSweepTwin(id.substringBefore('@'), id.substringAfter('@', \"\"))\n"
            "    }\n}\n\nfun runSweepTwin(id: String, asked: String) {\n    when (id) {\n%s",
            rows);
    fputs("        else -> unknownCase(id)\n    }\n}\n", out);
    free(rows);
    json_decref(twins);
    return buffer_close(&buffer);
}

static char *main_text(const struct plan *plan) {
    const struct export_request *request = plan->request;
    char *capabilities = strings_join(&plan->capabilities, ",");
    char *text = format(
        "package kcts.program\n\nimport kcts.*\n\n"
        "// Where a program gets no arguments, loop over twinIds() instead.\n"
        "fun main(arguments: Array<String>) {\n"
        "    hello(\"%s\", \"%s\", \"%s\")\n"
        "    for (id in arguments) runTwin(id)\n"
        "%s}\n",
        request->platform.name, request->platform.version, capabilities,
        strings_have(&plan->needed, "threads") ? "    kotlin.system.exitProcess(0)\n" : "");
    free(capabilities);
    return text;
}

static char *manifest_text(const struct plan *plan) {
    json_t *capabilities = of_strings(&plan->capabilities);
    json_t *manifest = must(json_pack(
        "{s:i, s:s, s:o, s:O, s:O, s:O, s:O}", "format", EXPORT_FORMAT, "version",
        plan->catalog.version, "capabilities", capabilities, "program", plan->program, "self_tests",
        plan->self_tests, "cases", plan->cases, "left_out", plan->left_out));
    char *json = must(json_dumps(manifest, JSON_INDENT(2)));
    char *text = format("%s\n", json);
    free(json);
    json_decref(manifest);
    return text;
}

void export_prepare(struct export *export, const struct export_request *request) {
    *export = (struct export){0};
    struct plan plan = {.request = request, .export = export};
    catalog_load(&plan.catalog);
    plan.capabilities = platform_capabilities(&request->platform, &plan.catalog);
    plan.home = load_home();
    plan.cases = must(json_array());
    plan.self_tests = must(json_array());
    plan.left_out = must(json_array());
    plan.program = must(json_array());

    add_cases(&plan);
    if (request->format == FORMAT_PROTOCOL) {
        add_sources(&plan);
        add_to_program(&plan, "table.kt", table_text(&plan));
        add_to_program(&plan, "main.kt", main_text(&plan));
    }
    add_file(&plan, copy("manifest.json"), manifest_text(&plan));

    json_decref(plan.program);
    json_decref(plan.left_out);
    json_decref(plan.self_tests);
    json_decref(plan.cases);
    json_decref(plan.home);
    strings_free(&plan.twin_files);
    strings_free(&plan.needed);
    strings_free(&plan.capabilities);
}

void export_free(struct export *export) {
    strings_free(&export->paths);
    strings_free(&export->texts);
}

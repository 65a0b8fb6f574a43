#include "../output/compare.h"
#include "../output/explain.h"
#include "command.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts show CASE|REQUIREMENT...\n"
    "Prints a case: its requirements, its expected log, its C machine and its Kotlin twin.\n"
    "Prints a requirement: its text, its source, and its cases.\n"
    "A pattern in place of a case shows each case that it matches.\n";

static const struct option table[] = {{"help", no_argument, NULL, 'h'}, {0}};

/* What only this command reads of the catalog. `list` is "cases" or "requirements". */
static json_t *detail(const struct catalog *catalog, const char *list, ptrdiff_t index,
                      const char *key) {
    return json_object_get(json_array_get(json_object_get(catalog->json, list), (size_t)index),
                           key);
}

/* Where the sources are not installed, it prints nothing. */
static void print_lines(const char *source, int first, int last) {
    char *name = format("source/%s", source);
    char *path = home_path(name);
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    for (int number = 1; file && number <= last && getline(&line, &capacity, file) > 0; number++)
        if (number >= first)
            printf("%s%s%s", number == first ? "\n" : "", *line == '\n' ? "" : "    ", line);
    if (file)
        fclose(file);
    free(line);
    free(path);
    free(name);
}

/* Each span is a file, and its first and last line. Those of other files say where they are. */
static void show_code(const char *title, struct location where, json_t *spans) {
    const struct style *style = style_of(stdout);
    printf("\n  %s%s: %s:%d%s\n", style->bold, title, where.file, where.line, style->reset);
    const char *previous = where.file;
    for (size_t i = 0; i < json_array_size(spans); i++) {
        const char *file = "";
        int first = 0, last = 0;
        json_unpack(json_array_get(spans, i), "[sii]", &file, &first, &last);
        if (strcmp(file, previous) != 0)
            printf("\n  %s%s:%d%s", style->dim, file, first, style->reset);
        print_lines(file, first, last);
        previous = file;
    }
}

static void show_rule(const struct catalog *catalog, const struct requirement *rule) {
    print_requirement(stdout, style_of(stdout), rule);
    printf("    Source: %s\n", rule->source);
    json_t *links = detail(catalog, "requirements", rule - catalog->requirements, "links");
    for (size_t i = 0; i < json_array_size(links); i++)
        printf("      %s\n", json_string_value(json_object_get(json_array_get(links, i), "url")));
}

static void show_rules(const struct catalog *catalog, const struct strings *ids) {
    for (size_t i = 0; i < ids->count; i++) {
        const struct requirement *rule = catalog_requirement(catalog, ids->items[i]);
        if (rule) {
            putchar('\n');
            show_rule(catalog, rule);
        }
    }
}

/* The log, with its marks as the row writes them. */
static void show_pattern(const struct pattern *pattern) {
    struct buffer buffer;
    print_log(buffer_open(&buffer), "    ", &pattern->log);
    char *text = buffer_close(&buffer);
    const struct mark *mark = pattern->marks;
    size_t left = pattern->mark_count, line = 0;
    char *rest = NULL;
    for (char *event = strtok_r(text, "\n", &rest); event; event = strtok_r(NULL, "\n", &rest)) {
        fputs(event, stdout);
        for (; left && mark->line == line; mark++, left--) {
            char *arguments = strings_join(&mark->arguments, " | ");
            printf("  ~%s %s%s%s", mark->rule, freedom_names[mark->freedom], *arguments ? " " : "",
                   arguments);
            free(arguments);
        }
        putchar('\n');
        line++;
    }
    free(text);
}

static void show_logs(const struct test_case *test) {
    for (size_t i = 0; i < test->log_count; i++) {
        if (test->race)
            printf("\n  Allowed log %zu of %zu, for each round:\n", i + 1, test->log_count);
        else
            puts("\n  Expected log:");
        if (test->pattern_count == 0)
            print_log(stdout, "    ", &test->logs[i]);
        for (size_t j = 0; j < test->pattern_count; j++) {
            const struct pattern *pattern = &test->patterns[j];
            if (pattern->stands_for != i)
                continue;
            if (pattern->rule)
                printf("\n  Or, departing from %s:\n", pattern->rule);
            show_pattern(pattern);
        }
    }
    if (test->pattern_count)
        puts(
            "\n  A mark, ~ID, says how a log may differ and still pass, unless with --strict.\n"
            "  It then departs from what is only observed:");
}

static void show_plan(const struct test_case *test) {
    char *rules = strings_join(&test->spec, ", "), *observed = strings_join(&test->observed, ", ");
    char *text = format(
        "It is a sweep, which holds each sequence to the models in spec/models. "
        "They apply %s%s%s.",
        rules, *observed ? ", and the observed " : "", observed);
    putchar('\n');
    print_wrapped(stdout, "  ", text);
    char *lines = text_replace(text_replace(copy(test->plan), ",", " "), ";", "\n");
    puts("\n  Its plan, as docs/sweeps.md explains it:");
    print_indented(stdout, "    ", lines);
    free(lines);
    free(text);
    free(observed);
    free(rules);
}

static void show_case(const struct catalog *catalog, const struct test_case *test) {
    const struct style *style = style_of(stdout);
    char *needs = strings_join(&test->needs, ", ");
    printf("%s%s%s (%s; needs %s)\n", style->bold, test->id, style->reset, test->level, needs);
    free(needs);
    if (test->plan) {
        show_plan(test);
    } else {
        show_rules(catalog, &test->spec);
        show_logs(test);
        show_rules(catalog, &test->observed);
    }

    char *source = home_path("source");
    char *programs = home_path("kotlin/cases");
    printf("\n  Sources: %s\n", source);
    if (test->twin.file)
        printf("  The twin as a whole program: %s/%s.kt\n", programs, test->id);
    free(programs);
    free(source);
    json_t *code = detail(catalog, "cases", test - catalog->cases, "code");
    if (test->machine.file)
        show_code("Machine", test->machine, json_object_get(code, "machine"));
    if (test->twin.file)
        show_code("Twin", test->twin, json_object_get(code, "twin"));
}

static void show_requirement(const struct catalog *catalog, const struct requirement *rule) {
    show_rule(catalog, rule);
    printf("    Subject: %s\n    Stated at: %s:%d\n\n  Cases:\n", rule->subject, rule->where.file,
           rule->where.line);
    for (size_t i = 0; i < catalog->case_count; i++)
        if (strings_have(&catalog->cases[i].spec, rule->id))
            printf("    %s\n", catalog->cases[i].id);
        else if (strings_have(&catalog->cases[i].observed, rule->id))
            printf("    %s (by a mark)\n", catalog->cases[i].id);
}

static void show_matches(const struct catalog *catalog, char *pattern) {
    struct selection selection = {.patterns = {&pattern, 1}};
    bool *chosen = catalog_select(catalog, &selection);
    const char *separator = "";
    for (size_t i = 0; i < catalog->case_count; i++) {
        if (chosen[i]) {
            fputs(separator, stdout);
            show_case(catalog, &catalog->cases[i]);
            separator = "\n";
        }
    }
    free(chosen);
}

enum status command_show(int argc, char **argv) {
    next_option(argc, argv, table, help);
    if (optind == argc)
        die("show needs a case or a requirement; `kcts list --long` names them");
    struct catalog catalog;
    catalog_load(&catalog);
    for (int i = optind; i < argc; i++) {
        const struct requirement *rule = catalog_requirement(&catalog, argv[i]);
        if (i > optind)
            putchar('\n');
        if (rule)
            show_requirement(&catalog, rule);
        else
            show_matches(&catalog, argv[i]);
    }
    return STATUS_CONFORMS;
}

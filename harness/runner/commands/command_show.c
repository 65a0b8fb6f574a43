#include "../output/compare.h"
#include "../output/explain.h"
#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts show CASE|REQUIREMENT...\n"
    "Prints a case: its requirements, its expected log, and its Kotlin twin.\n"
    "Prints a requirement: its text, its source, and its cases.\n"
    "A pattern in place of a case shows each case that it matches.\n";

static const struct option table[] = {{"help", no_argument, NULL, 'h'}, {0}};

/* Prints the top-level declaration at the location: up to a blank line that no indented one
 * follows. Where the sources are not installed, the location alone must do. */
static void print_twin(struct location where) {
    char *name = format("source/%s", where.file);
    char *path = home_path(name);
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t capacity = 0;
    bool after_blank = false;
    for (int number = 1; file && getline(&line, &capacity, file) > 0; number++) {
        if (number < where.line)
            continue;
        if (after_blank && *line != ' ')
            break;
        if (*line != '\n')
            printf("%s    %s", after_blank || number == where.line ? "\n" : "", line);
        after_blank = *line == '\n';
    }
    if (file)
        fclose(file);
    free(line);
    free(path);
    free(name);
}

static void show_rule(const struct requirement *rule) {
    print_requirement(stdout, style_of(stdout), rule);
    printf("    Source: %s\n", rule->source);
}

static void show_case(const struct catalog *catalog, const struct test_case *test) {
    const struct style *style = style_of(stdout);
    char *needs = strings_join(&test->needs, ", ");
    printf("%s%s%s (%s; needs %s)\n", style->bold, test->id, style->reset, test->level, needs);
    free(needs);
    for (size_t i = 0; i < test->spec.count; i++) {
        const struct requirement *rule = catalog_requirement(catalog, test->spec.items[i]);
        if (rule) {
            putchar('\n');
            show_rule(rule);
        }
    }
    for (size_t i = 0; i < test->log_count; i++) {
        if (test->race)
            printf("\n  Allowed log %zu of %zu, for each round:\n", i + 1, test->log_count);
        else
            puts("\n  Expected log:");
        print_log(stdout, "    ", &test->logs[i]);
    }
    char *source = home_path("source");
    printf("\n  Sources: %s\n", source);
    free(source);
    print_sources(stdout, test);
    if (test->twin.file)
        print_twin(test->twin);
}

static void show_requirement(const struct catalog *catalog, const struct requirement *rule) {
    show_rule(rule);
    printf("    Subject: %s\n    Stated at: %s:%d\n\n  Cases:\n", rule->subject, rule->where.file,
           rule->where.line);
    for (size_t i = 0; i < catalog->case_count; i++)
        if (strings_have(&catalog->cases[i].spec, rule->id))
            printf("    %s\n", catalog->cases[i].id);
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
    catalog_free(&catalog);
    return STATUS_CONFORMS;
}

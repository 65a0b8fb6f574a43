#include "../judging/catalog.h"
#include "command.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts list [PATTERN...] [OPTION...]\n"
    "Prints the ids of the cases, one a line.\n"
    "A pattern is a case's id, a folder of cases, or a glob.\n"
    "\n"
    "  --spec ID       only cases of this requirement (a glob; repeatable)\n"
    "  --subject WHAT  only cases that test the compiler, or the runtime\n"
    "  --long          add each case's level, requirements and capabilities\n"
    "  --capabilities  print the capabilities instead, each with its number of cases\n";

enum {
    SPEC = 256,
    SUBJECT,
    LONG,
    CAPABILITIES
};

static const struct option table[] = {
    {"spec", required_argument, NULL, SPEC}, {"subject", required_argument, NULL, SUBJECT},
    {"long", no_argument, NULL, LONG},       {"capabilities", no_argument, NULL, CAPABILITIES},
    {"help", no_argument, NULL, 'h'},        {0}};

static void print_cases(const struct catalog *catalog, const bool *chosen, bool details) {
    size_t width = 0;
    for (size_t i = 0; details && i < catalog->case_count; i++)
        if (chosen[i] && strlen(catalog->cases[i].id) > width)
            width = strlen(catalog->cases[i].id);
    for (size_t i = 0; i < catalog->case_count; i++) {
        const struct test_case *test = &catalog->cases[i];
        if (!chosen[i])
            continue;
        printf("%-*s", (int)width, test->id);
        if (details) {
            char *spec = strings_join(&test->spec, ",");
            char *needs = strings_join(&test->needs, ",");
            printf("  %-8s  %-20s  %s", test->level, spec, needs);
            free(spec);
            free(needs);
        }
        putchar('\n');
    }
}

static void print_capabilities(const struct catalog *catalog, const bool *chosen) {
    for (size_t i = 0; i < catalog->capabilities.count; i++) {
        const char *name = catalog->capabilities.items[i];
        size_t count = 0;
        for (size_t j = 0; j < catalog->case_count; j++)
            count += chosen[j] && strings_have(&catalog->cases[j].needs, name);
        printf("%-20s %zu\n", name, count);
    }
}

enum status command_list(int argc, char **argv) {
    struct selection selection = {0};
    bool details = false;
    bool capabilities = false;
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        details |= option == LONG;
        capabilities |= option == CAPABILITIES;
        if (option == SPEC)
            parse_list("--spec", optarg, &selection.spec);
        else if (option == SUBJECT)
            selection_set_subject(&selection, optarg);
    }
    for (int i = optind; i < argc; i++)
        strings_include(&selection.patterns, argv[i]);
    struct catalog catalog;
    catalog_load(&catalog);
    bool *chosen = catalog_select(&catalog, &selection);
    if (capabilities)
        print_capabilities(&catalog, chosen);
    else
        print_cases(&catalog, chosen, details);
    free(chosen);
    selection_free(&selection);
    return STATUS_CONFORMS;
}

#include "../judging/catalog.h"
#include "command.h"

#include <jansson.h>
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
    "  --capabilities  print the capabilities instead, each with its number of cases\n"
    "  --bridge        only cases that a driver can run; --long adds the features they need\n"
    "  --entries       print a driver's entries instead; a pattern is how their names begin\n";

enum {
    SPEC = 256,
    SUBJECT,
    LONG,
    CAPABILITIES,
    BRIDGE,
    ENTRIES
};

static const struct option table[] = {
    {"spec", required_argument, NULL, SPEC}, {"subject", required_argument, NULL, SUBJECT},
    {"long", no_argument, NULL, LONG},       {"capabilities", no_argument, NULL, CAPABILITIES},
    {"bridge", no_argument, NULL, BRIDGE},   {"entries", no_argument, NULL, ENTRIES},
    {"help", no_argument, NULL, 'h'},        {0}};

static void print_cases(const struct catalog *catalog, const bool *chosen, bool details,
                        bool bridged) {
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
            char *needs = strings_join(bridged ? &test->bridge_needs : &test->needs, ",");
            char *features = strings_join(&test->features, ",");
            printf("  %-8s  %-20s  %s", test->level, spec, *needs ? needs : "-");
            if (bridged)
                printf("  %s", *features ? features : "-");
            free(features);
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

static void print_entries(const struct catalog *catalog, const struct strings *prefixes) {
    json_t *entries = json_object_get(catalog->json, "entries");
    size_t printed = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const char *way, *form, *comment;
        json_unpack(json_array_get(entries, i), "{ss ss ss}", "way", &way, "form", &form, "comment",
                    &comment);
        bool wanted = prefixes->count == 0;
        for (size_t j = 0; j < prefixes->count; j++)
            wanted |= strncmp(form, prefixes->items[j], strlen(prefixes->items[j])) == 0;
        if (wanted)
            printf("%-6s %s%s%s\n", way, form, *comment ? "  # " : "", comment);
        printed += wanted;
    }
    if (printed == 0)
        die("no entry's name begins so; `kcts list --entries` lists them all");
}

enum status command_list(int argc, char **argv) {
    struct selection selection = {0};
    bool details = false;
    bool capabilities = false;
    bool bridged = false;
    bool entries = false;
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        details |= option == LONG;
        capabilities |= option == CAPABILITIES;
        bridged |= option == BRIDGE;
        entries |= option == ENTRIES;
        if (option == SPEC)
            parse_list("--spec", optarg, &selection.spec);
        else if (option == SUBJECT)
            selection_set_subject(&selection, optarg);
    }
    for (int i = optind; i < argc; i++)
        strings_include(&selection.patterns, argv[i]);
    struct catalog catalog;
    catalog_load(&catalog);
    bool *chosen = catalog_select(&catalog, entries ? &(struct selection){0} : &selection);
    for (size_t i = 0; bridged && i < catalog.case_count; i++)
        chosen[i] &= catalog.cases[i].crosses;
    if (entries)
        print_entries(&catalog, &selection.patterns);
    else if (capabilities)
        print_capabilities(&catalog, chosen);
    else
        print_cases(&catalog, chosen, details, bridged);
    free(chosen);
    selection_free(&selection);
    return STATUS_CONFORMS;
}

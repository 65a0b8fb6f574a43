#include "../../fuzz/command_fuzz.h"
#include "../base/text.h"
#include "../judging/catalog.h"
#include "command.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const struct command {
    const char *name, *summary;
    enum status (*perform)(int argc, char **argv);
} commands[] = {
    {"run", "run the cases on an implementation, and judge it", command_run},
    {"triage", "group the failures of a run by their cause", command_triage},
    {"list", "list the cases", command_list},
    {"show", "show a case or a requirement", command_show},
    {"export-kotlin", "write the cases as Kotlin source, for a compiler to run", command_export},
    {"merge", "join the results of runs on different cases", command_merge},
    {"report", "build a static site from results files", command_report},
    {"fuzz", "compare two runtimes, or test a compiler, on random programs", command_fuzz},
};

static void print_help(FILE *out) {
    fputs(
        "Usage: kcts COMMAND [ARGUMENT...]\n"
        "The conformance suite for Kotlin's coroutine runtime.\n\n",
        out);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(out, "  %-14s %s\n", commands[i].name, commands[i].summary);
    fputs(
        "\n`kcts COMMAND --help` describes a command. `kcts --version` prints the version.\n"
        "Exit status: 0 conforms, 1 does not conform, 2 could not judge.\n",
        out);
}

static void print_version(void) {
    struct catalog catalog;
    catalog_load(&catalog);
    printf("kcts %s\n", catalog.version);
}

static enum status dispatch(int argc, char **argv) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].perform(argc, argv);
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0)
        print_help(stdout);
    else if (strcmp(argv[0], "--version") == 0)
        print_version();
    else
        die("unknown command '%s'; see `kcts --help`", argv[0]);
    return STATUS_CONFORMS;
}

/* Jansson's parser reports a failed allocation as bad syntax. */
static void *allocate_for_json(size_t size) {
    return must(malloc(size));
}

int main(int argc, char **argv) {
    text_setup();
    json_set_alloc_funcs(allocate_for_json, free);
    if (argc < 2) {
        print_help(stderr);
        return STATUS_CANNOT_JUDGE;
    }
    enum status status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        die("cannot write to standard output");
    return (int)status;
}

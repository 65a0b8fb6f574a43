/* kcts triage */
#include "../judging/results_file.h"
#include "../output/causes.h"
#include "../output/formats.h"
#include "../triage/fields.h"
#include "command.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts triage RESULTS.json [--json FILE]\n"
    "Groups the failures of a run by their likely cause. What fails the run comes first.\n"
    "\n"
    "  --json FILE  also write the causes, with all their cases; with -, print only that\n"
    "\n"
    "Exit status: 0 if the results could be read, whatever they say; else 2.\n";

static void print_incomplete(const json_t *results) {
    const char *reason = text_at(results, "stopped");
    char *clean = text_clean(reason, strlen(reason));
    printf("The run is incomplete%s%s.\n", *clean ? ": " : "", clean);
    free(clean);
}

enum status command_triage(int argc, char **argv) {
    static const struct option table[] = {
        {"json", required_argument, NULL, 'j'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *output = NULL;
    while (next_option(argc, argv, table, help) != -1)
        output = optarg;
    if (optind != argc - 1)
        die("triage takes one results file; `kcts merge` joins several");
    if (output && file_is_same(output, argv[optind]))
        die("--json %s would overwrite the results", output);
    struct catalog catalog;
    catalog_load(&catalog);
    json_t *results = results_load(argv[optind]);
    json_t *report = triage(results, &catalog);
    if (output && strcmp(output, "-") == 0) {
        print_results(stdout, report);
    } else {
        if (json_is_false(json_object_get(results, "complete")))
            print_incomplete(results);
        size_t problems = json_array_size(json_object_get(results, "problems"));
        if (problems)
            printf("It has problems that belong to no case, and are not listed here: %zu.\n",
                   problems);
        print_causes(stdout, style_of(stdout), report, &catalog, SIZE_MAX);
        if (output) {
            struct buffer buffer;
            print_results(buffer_open(&buffer), report);
            char *text = buffer_close(&buffer);
            file_replace(output, text);
            free(text);
        }
    }
    json_decref(report);
    json_decref(results);
    return STATUS_CONFORMS;
}

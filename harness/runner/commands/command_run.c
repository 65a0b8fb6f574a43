#include "../execution/execute.h"
#include "../execution/implementation.h"
#include "../execution/process.h"
#include "../execution/symbols.h"
#include "../judging/self_tests.h"
#include "../output/changes.h"
#include "../output/details.h"
#include "../output/formats.h"
#include "../output/terminal.h"
#include "command.h"
#include "run_explore.h"
#include "run_files.h"
#include "run_options.h"
#include "run_sweeps.h"
#include "run_update.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void check_required_names(const struct run *run) {
    const struct strings *required = &run->options.required;
    for (size_t i = 0; i < required->count; i++) {
        const char *name = required->items[i];
        if (strcmp(name, "all") != 0 && !strings_have(&run->catalog.capabilities, name))
            die("--require: there is no capability '%s'; choose from all, %s", name,
                strings_join(&run->catalog.capabilities, ", "));
    }
}

static void load_known(struct run *run) {
    const char *bundled = run->options.implementation.jvm.known_failures;
    const char *path = run->options.known_failures ? run->options.known_failures : bundled;
    bool updating = run->options.update_known_failures;
    run->known_name = path ? text_clean(path, strlen(path)) : NULL;
    if (updating)
        file_check_writable(path);
    if (path && updating && access(path, F_OK) != 0 && errno == ENOENT)
        path = bundled; /* A new file starts from that one, which has the reasons. */
    if (path)
        known_load(&run->known, &run->catalog, path);
}

static void load_baseline(struct run *run, bool *chosen) {
    const struct options *options = &run->options;
    run->pasts = baseline_load(options->baseline, &run->catalog);
    bool any = false;
    for (size_t i = 0; i < run->catalog.case_count; i++) {
        const struct past *past = &run->pasts[i];
        chosen[i] &= !options->selection.only_failed || past->state == PAST_FAILED || past->is_open;
        any |= chosen[i];
    }
    if (!any)
        die("--only-failed: none of the selected cases failed in %s", options->baseline);
}

static void prepare(struct run *run) {
    catalog_load(&run->catalog);
    for (size_t i = 0; i < run->catalog.case_count; i++)
        run->catalog.cases[i].strict = run->options.strict;
    check_required_names(run);
    bool *chosen = catalog_select(&run->catalog, &run->options.selection);
    if (run->options.baseline)
        load_baseline(run, chosen);
    run->results = allocate(run->catalog.case_count, sizeof *run->results);
    for (size_t i = 0; i < run->catalog.case_count; i++)
        if (chosen[i])
            run->results[run->count++].attempt.test = &run->catalog.cases[i];
    free(chosen);
    sweeps_prepare(run);
    explore_prepare(&run->options.implementation.exploring, run->count);
    load_known(run);
    run_files_check(run);
}

/* With --each, a process that says nothing is a crash of its case, unless all of them are so. */
static void check_greeted(struct run *run) {
    for (size_t i = 0; !run->hello.name && !run->abandoned && i < run->count; i++) {
        const struct attempt *attempt = &run->results[i].attempt;
        if (!result_failed(&run->results[i]))
            continue;
        char *cause = format("no twin printed a `kcts: hello` line. Of %s: %s", attempt->test->id,
                             attempt->fault);
        char *output = excerpt_text(&attempt->diagnostics);
        for (size_t j = 0; j < run->count; j++)
            result_clear(&run->results[j]);
        implementation_refuse(&run->options.implementation, cause, output);
    }
}

static void check_traced(struct run *run) {
    enum mode mode = run->options.implementation.mode;
    if (run->options.trace && !run->traced && (mode == MODE_EXEC || mode == MODE_LOG))
        run_stop(run,
                 copy("--trace found no `kcts: trace` line; kcts-host prints them if it has "
                      "KCTS_TRACE=1 in its environment"),
                 true);
}

/* A required capability that is missing fails the run even if no selected case needs it. */
static void check_required(struct run *run) {
    const struct strings *required = &run->options.required;
    for (size_t i = 0; i < required->count; i++) {
        const char *name = required->items[i];
        bool covered = strcmp(name, "all") == 0 || strings_have(&run->hello.capabilities, name);
        for (size_t j = 0; j < run->count; j++)
            covered |= strings_have(&run->results[j].missing, name) ||
                       (run->options.implementation.mode != MODE_DRIVER &&
                        strings_have(&run->results[j].attempt.test->needs, name));
        if (!covered && run->options.implementation.mode != MODE_EACH)
            run_add_problem(run, format("The required capability %s is missing.", name));
    }
}

static void check_known(struct run *run) {
    for (size_t i = 0; i < run->known.count; i++) {
        const struct known_line *line = &run->known.lines[i];
        if (line->pattern && line->matches == 0)
            run_add_problem(run, format("%s:%zu: '%s' matches no case in the corpus.",
                                        run->known_name, i + 1, line->pattern));
    }
}

static void report(const struct run *run) {
    if (run->options.tap) {
        print_tap(stdout, run);
    } else {
        print_traces(stdout, style_of(stdout), run);
        print_failures(stdout, style_of(stdout), run);
        print_changes(stdout, style_of(stdout), run);
        putchar('\n');
        print_summary(stdout, style_of(stdout), run);
    }
    fflush(stdout);
}

static void release(struct run *run) {
    for (size_t i = 0; i < run->count; i++)
        result_clear(&run->results[i]);
    free(run->results);
    for (size_t i = 0; i < run->self_test_count; i++)
        result_clear(&run->self_tests[i]);
    free(run->self_tests);
    free(run->stopped);
    free(run->known_name);
    strings_free(&run->problems);
    hello_free(&run->hello);
    known_free(&run->known);
    baseline_free(run->pasts, &run->catalog);
    options_free(&run->options);
}

enum status command_run(int argc, char **argv) {
    struct run run = {0};
    options_parse(&run.options, argc, argv);
    prepare(&run);
    process_setup();
    run_files_claim(&run);
    if (run.options.trace)
        setenv("KCTS_TRACE", "1", 1);
    double started = now();
    if (run.options.implementation.mode == MODE_LOG)
        run_replay(&run);
    else
        run_schedule(&run);
    run.seconds = now() - started;
    check_greeted(&run);
    check_traced(&run);
    check_required(&run);
    run_resolve_stacks(&run);
    bool written = !run.options.update_known_failures || run_update_known(&run);
    run_stop_for_self_test(&run); /* Only now, so that the file lists what does not compile. */
    check_known(&run);
    report(&run);
    written &= run_files_write(&run);
    enum status status = written ? run_status(&run) : STATUS_CANNOT_JUDGE;
    release(&run);
    return status;
}

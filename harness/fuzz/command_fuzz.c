#include "command_fuzz.h"

#include "../runner/base/arguments.h"
#include "../runner/execution/process.h"
#include "../runner/judging/catalog.h"
#include "../runner/output/compare.h"
#include "trial.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts fuzz --adapter FILE.so [OPTION...]\n"
    "Runs random programs on two runtimes, and shrinks the first on which their logs differ.\n"
    "\n"
    "  --adapter FILE.so  the runtime under test\n"
    "  --against FILE.so  the runtime to hold it to (default: libkont)\n"
    "  --seed N           the first program's seed; each next one has the next (default: 1)\n"
    "  --programs N       how many to run (default: 10000)\n"
    "  --replay PROGRAM   run this program alone\n"
    "  --timeout SECONDS  for each program (default: 10)\n";

enum {
    ADAPTER = 256,
    AGAINST,
    SEED,
    PROGRAMS,
    REPLAY,
    TIMEOUT
};

static const struct option table[] = {{"adapter", required_argument, NULL, ADAPTER},
                                      {"against", required_argument, NULL, AGAINST},
                                      {"seed", required_argument, NULL, SEED},
                                      {"programs", required_argument, NULL, PROGRAMS},
                                      {"replay", required_argument, NULL, REPLAY},
                                      {"timeout", required_argument, NULL, TIMEOUT},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

/* A batch's programs are arguments of one process, and must fit in a megabyte. */
enum {
    BATCH = 1000,
    COUNT_LIMIT = 2000000000,
    TIMEOUT_LIMIT = 86400
};

typedef struct campaign {
    fuzz_pair pair;
    size_t seed, programs;
    const char *replay;
    struct hello hellos[FUZZ_SIDES];
    char *capabilities; /* those that both sides have, separated by spaces */
} campaign;

static void parse_options(campaign *self, int argc, char **argv) {
    *self = (campaign){.pair.timeout = 10, .seed = 1, .programs = 10000};
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        if (option == ADAPTER || option == AGAINST)
            self->pair.sides[option == ADAPTER ? FUZZ_TESTED : FUZZ_STANDARD] =
                (struct implementation){.mode = MODE_ADAPTER, .target = optarg};
        else if (option == SEED)
            self->seed = parse_count("--seed", optarg, COUNT_LIMIT);
        else if (option == PROGRAMS)
            self->programs = parse_count("--programs", optarg, COUNT_LIMIT);
        else if (option == TIMEOUT)
            self->pair.timeout = (double)parse_count("--timeout", optarg, TIMEOUT_LIMIT);
        else
            self->replay = optarg;
    }
    if (optind < argc)
        die("unexpected argument '%s'; see `kcts fuzz --help`", argv[optind]);
    if (!self->pair.sides[FUZZ_TESTED].target && !self->pair.sides[FUZZ_STANDARD].target)
        die("name the runtime to test with --adapter; see `kcts fuzz --help`");
}

static void greet(campaign *self) {
    struct catalog catalog;
    catalog_load(&catalog);
    for (int which = 0; which < FUZZ_SIDES; which++)
        implementation_greet(&self->pair.sides[which], self->pair.timeout, &catalog.capabilities,
                             &self->hellos[which]);
    catalog_free(&catalog);

    const struct strings *tested = &self->hellos[FUZZ_TESTED].capabilities;
    struct strings shared = {0};
    for (size_t i = 0; i < tested->count; i++)
        if (strings_have(&self->hellos[FUZZ_STANDARD].capabilities, tested->items[i]))
            strings_include(&shared, tested->items[i]);
    self->capabilities = strings_join(&shared, " ");
    strings_free(&shared);
}

static void print_replay(const campaign *self, const fuzz_program *program) {
    static const char *const options[] = {"--against", "--adapter"};
    fputs("  replay: kcts fuzz", stdout);
    for (int which = FUZZ_SIDES - 1; which >= 0; which--) {
        if (self->pair.sides[which].target) {
            printf(" %s ", options[which]);
            print_quoted(stdout, self->pair.sides[which].target);
        }
    }
    fputs(" --replay ", stdout);
    print_quoted(stdout, fuzz_format(program).text);
    putchar('\n');
}

static void print_finding(const campaign *self, const fuzz_program *program,
                          const fuzz_finding *finding) {
    const fuzz_trace *standard = &finding->traces[FUZZ_STANDARD];
    const fuzz_trace *tested = &finding->traces[FUZZ_TESTED];
    fuzz_print(stdout, program);
    printf("\n  expected is what %s did, and actual what %s did.\n\n",
           self->hellos[FUZZ_STANDARD].name, self->hellos[FUZZ_TESTED].name);
    print_comparison(stdout, style_of(stdout), &standard->log, &tested->log, tested->fate != NULL);
    putchar('\n');
    for (int which = 0; which < FUZZ_SIDES; which++) {
        const fuzz_trace *trace = &finding->traces[which];
        if (trace->fate)
            printf("  The process of %s %s.\n", self->hellos[which].name, trace->fate);
        char *output = excerpt_text(&trace->diagnostics);
        if (*output) {
            printf("  Other output of %s:\n", self->hellos[which].name);
            print_indented(stdout, "  | ", output);
        }
        free(output);
    }
    print_replay(self, program);
}

static void shrink(const campaign *self, fuzz_program *program, fuzz_finding *finding) {
    fuzz_program *simpler = allocate(FUZZ_MAX_REDUCTIONS, sizeof *simpler);
    while (fuzz_try(&self->pair, simpler, fuzz_reduce(program, simpler), finding))
        *program = simpler[finding->index];
    free(simpler);
}

static void report(const campaign *self, size_t seed, fuzz_finding *finding) {
    fuzz_program program = fuzz_generate(seed, self->capabilities);
    int length = program.length;
    if (fuzz_try(&self->pair, &program, 1, finding)) {
        shrink(self, &program, finding);
        printf("Seed %zu differs. Shrunk from %d operations to %d:\n\n", seed, length,
               program.length);
    } else {
        printf("Seed %zu differs, but not when it runs alone:\n\n", seed);
    }
    print_finding(self, &program, finding);
}

/* Returns how many programs agreed before the first that did not. */
static size_t search(const campaign *self) {
    fuzz_program *batch = allocate(BATCH, sizeof *batch);
    fuzz_finding finding = {0};
    size_t agreed = 0;
    for (bool found = false; !found && agreed < self->programs;) {
        size_t count = self->programs - agreed < BATCH ? self->programs - agreed : BATCH;
        for (size_t i = 0; i < count; i++)
            batch[i] = fuzz_generate(self->seed + agreed + i, self->capabilities);
        found = fuzz_try(&self->pair, batch, count, &finding);
        agreed += found ? finding.index : count;
        if (is_terminal(stdout)) {
            printf(found || agreed == self->programs ? "\r\033[K" : "\r%zu programs agree", agreed);
            fflush(stdout);
        }
    }
    if (agreed < self->programs)
        report(self, self->seed + agreed, &finding);
    fuzz_finding_free(&finding);
    free(batch);
    return agreed;
}

static size_t replay(const campaign *self) {
    fuzz_program program;
    const char *rest;
    const char *error = fuzz_parse(self->replay, &program, &rest);
    if (error)
        die("--replay: at character %td: %s", rest - self->replay + 1, error);
    fuzz_text needs = fuzz_needs(&program);
    if (!fuzz_offers(self->capabilities, needs.text))
        die("the program needs the capabilities '%s', and the runtimes share only '%s'", needs.text,
            self->capabilities);
    fuzz_finding finding = {0};
    bool differs = fuzz_try(&self->pair, &program, 1, &finding);
    if (differs)
        print_finding(self, &program, &finding);
    fuzz_finding_free(&finding);
    return !differs;
}

enum status command_fuzz(int argc, char **argv) {
    campaign self;
    parse_options(&self, argc, argv);
    process_setup();
    greet(&self);
    printf("Capabilities that both have: %s\n", self.capabilities);
    size_t agreed = self.replay ? replay(&self) : search(&self);
    bool differs = agreed < (self.replay ? 1 : self.programs);
    printf("%zu passed, %d failed\n", agreed, differs);
    for (int which = 0; which < FUZZ_SIDES; which++)
        hello_free(&self.hellos[which]);
    free(self.capabilities);
    return differs ? STATUS_FAILS : STATUS_CONFORMS;
}

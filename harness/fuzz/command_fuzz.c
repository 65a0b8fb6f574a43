#include "command_fuzz.h"

#include "../runner/base/arguments.h"
#include "../runner/execution/process.h"
#include "difference.h"
#include "kotlin/campaign.h"
#include "search.h"

#include <case/values.h>

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: kcts fuzz --adapter FILE.so [OPTION...]\n"
    "       kcts fuzz --driver 'COMMAND' [OPTION...]\n"
    "       kcts fuzz --each 'COMMAND {}' [OPTION...]\n"
    "Runs random programs on two runtimes, or random Kotlin with and without `suspend`, and\n"
    "shrinks the first on which the logs differ, or a runtime leaks.\n"
    "\n"
    "  --adapter FILE.so  the runtime under test\n"
    "  --driver COMMAND   or a port in any language, through the bridge\n"
    "  --against FILE.so  the runtime to compare it with (default: libkont)\n"
    "  --allow-leaks      a program after which a runtime has more objects fails nothing\n"
    "  --each COMMAND     compiles and runs the Kotlin file {}; $KCTS_OUT is an empty folder\n"
    "  --compile COMMAND  compiles {} first, so that --each need only run it\n"
    "  --allow-rejected   with --each, a program that does not compile fails nothing\n"
    "  --known-failures FILE\n"
    "                     with --each, programs that must fail, and that excuse their like\n"
    "  --seed N           the first program's seed; each next one has the next (default: 1)\n"
    "  --programs N       how many to run (default: 10000, or 1000 with --each)\n"
    "  --keep-going       go on after a difference, and show each distinct one once\n"
    "  --without LIST     leave out operations or their arguments, as in async,launch:lazy;\n"
    "                     with --each, shapes or types, as in block,type:*value*\n"
    "  --replay PROGRAM   run this program alone\n"
    "  --timeout SECONDS  for each program (default: 10)\n"
    "\n"
    "Exit status: 0 all agreed or failed as listed, 1 some differed or were rejected,\n"
    "2 could not compare.\n";

enum {
    ADAPTER = 256,
    DRIVER,
    AGAINST,
    ALLOW_LEAKS,
    EACH,
    COMPILE,
    ALLOW_REJECTED,
    KNOWN_FAILURES,
    SEED,
    PROGRAMS,
    KEEP_GOING,
    WITHOUT,
    REPLAY,
    TIMEOUT
};

static const struct option table[] = {{"adapter", required_argument, NULL, ADAPTER},
                                      {"driver", required_argument, NULL, DRIVER},
                                      {"against", required_argument, NULL, AGAINST},
                                      {"allow-leaks", no_argument, NULL, ALLOW_LEAKS},
                                      {"each", required_argument, NULL, EACH},
                                      {"compile", required_argument, NULL, COMPILE},
                                      {"allow-rejected", no_argument, NULL, ALLOW_REJECTED},
                                      {"known-failures", required_argument, NULL, KNOWN_FAILURES},
                                      {"seed", required_argument, NULL, SEED},
                                      {"programs", required_argument, NULL, PROGRAMS},
                                      {"keep-going", no_argument, NULL, KEEP_GOING},
                                      {"without", required_argument, NULL, WITHOUT},
                                      {"replay", required_argument, NULL, REPLAY},
                                      {"timeout", required_argument, NULL, TIMEOUT},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

enum {
    COUNT_LIMIT = 2000000000,
    TIMEOUT_LIMIT = 86400,
    ADAPTER_PROGRAMS = 10000,
    KOTLIN_PROGRAMS = 1000
};

struct request {
    fuzz_search search;
    const char *each, *compile, *replay, *known_failures;
    bool allow_rejected;
    struct strings without;
};

static void leave_out(fuzz_menu *menu, const struct strings *words) {
    for (size_t i = 0; i < words->count; i++)
        if (!fuzz_leave_out(menu, words->items[i]))
            die("--without: '%s' is no operation, such as launch, and no argument of one, such as"
                " launch:lazy",
                words->items[i]);
    if (fuzz_opening(menu) == FUZZ_CODE_COUNT)
        die("--without: a program needs one of start, launch, async and job");
}

static void check_subject(const struct request *request) {
    const struct implementation *sides = request->search.pair.sides;
    bool runtimes = sides[FUZZ_TESTED].target || sides[FUZZ_STANDARD].target;
    if (request->each && runtimes)
        die("--each tests a compiler against itself, so it takes no --adapter, --driver or --against");
    if (request->each && request->search.pair.allow_leaks)
        die("--allow-leaks is for a runtime, so it does not go with --each");
    if (request->compile && !request->each)
        die("--compile needs --each, to run what it has compiled");
    if ((request->allow_rejected || request->known_failures) && !request->each)
        die("--allow-rejected and --known-failures are for a compiler, so they need --each");
    if (request->known_failures && request->replay)
        die("--replay shows how one program fails, so it takes no --known-failures");
    if (!request->each && !runtimes)
        die("name the runtime to test with --adapter or --driver, or the compiler with --each; see `kcts fuzz"
            " --help`");
    if (request->each && !strstr(request->compile ? request->compile : request->each, "{}"))
        die("%s needs {} where the file's path goes", request->compile ? "--compile" : "--each");
}

static void parse_options(struct request *request, int argc, char **argv) {
    *request = (struct request){.search = {.pair.timeout = 10, .seed = 1}};
    fuzz_search *search = &request->search;
    for (int option; (option = next_option(argc, argv, table, help)) != -1;) {
        if ((option == ADAPTER || option == DRIVER) && search->pair.sides[FUZZ_TESTED].target)
            die("name one runtime to test, with --adapter or --driver");
        if (option == ADAPTER || option == AGAINST)
            search->pair.sides[option == ADAPTER ? FUZZ_TESTED : FUZZ_STANDARD] =
                (struct implementation){.mode = MODE_ADAPTER, .target = optarg};
        else if (option == DRIVER)
            search->pair.sides[FUZZ_TESTED] =
                (struct implementation){.mode = MODE_DRIVER, .target = optarg};
        else if (option == ALLOW_LEAKS)
            search->pair.allow_leaks = true;
        else if (option == EACH)
            request->each = optarg;
        else if (option == COMPILE)
            request->compile = optarg;
        else if (option == ALLOW_REJECTED)
            request->allow_rejected = true;
        else if (option == KNOWN_FAILURES)
            request->known_failures = optarg;
        else if (option == SEED)
            search->seed = parse_count("--seed", optarg, COUNT_LIMIT);
        else if (option == PROGRAMS)
            search->programs = parse_count("--programs", optarg, COUNT_LIMIT);
        else if (option == KEEP_GOING)
            search->keep_going = true;
        else if (option == WITHOUT)
            parse_list("--without", optarg, &request->without);
        else if (option == TIMEOUT)
            search->pair.timeout = (double)parse_count("--timeout", optarg, TIMEOUT_LIMIT);
        else
            request->replay = optarg;
    }
    if (optind < argc)
        die("unexpected argument '%s'; see `kcts fuzz --help`", argv[optind]);
    check_subject(request);
    if (!search->programs)
        search->programs = request->each ? KOTLIN_PROGRAMS : ADAPTER_PROGRAMS;
}

/* The side that does not declare the capability, or FUZZ_SIDES. */
static enum fuzz_side side_without(const fuzz_pair *pair, const char *capability) {
    if (!strings_have(&pair->hellos[FUZZ_TESTED].capabilities, capability))
        return FUZZ_TESTED;
    return strings_have(&pair->hellos[FUZZ_STANDARD].capabilities, capability) ? FUZZ_SIDES
                                                                               : FUZZ_STANDARD;
}

static void replay(fuzz_search *search, const struct strings *capabilities, const char *text) {
    const fuzz_pair *pair = &search->pair;
    fuzz_program program;
    const char *rest;
    const char *error = fuzz_parse(text, &program, &rest);
    if (error)
        die("--replay: at character %td: %s", rest - text + 1, error);
    for (size_t i = 0; i < capabilities->count; i++) {
        const char *capability = capabilities->items[i];
        enum fuzz_side lacking = side_without(pair, capability);
        if (lacking != FUZZ_SIDES && fuzz_mentions(fuzz_needs(&program).text, capability))
            die("the program needs %s, which %s lacks", capability, pair->hellos[lacking].name);
    }
    fuzz_trial trial = {0};
    fuzz_try(pair, &program, 1, NULL, NULL, &trial);
    enum fuzz_side lacking = fuzz_lacking(&trial);
    if (lacking != FUZZ_SIDES && trial.traces[lacking].was_refused)
        die("%s refuses the program, at %s", pair->hellos[lacking].name,
            trial.traces[lacking].absent);
    if (lacking != FUZZ_SIDES)
        die("the program needs %s, which %s lacks", trial.traces[lacking].absent,
            pair->hellos[lacking].name);
    char *difference = fuzz_difference(pair, &trial);
    if (difference) {
        fuzz_print_trial(pair, &program, &trial);
        putchar('\n');
    }
    search->agreed = !difference;
    search->differed = !search->agreed;
    free(difference);
    fuzz_trial_free(&trial);
}

static void print_operations(const fuzz_search *search, const char *heading, bool used) {
    fuzz_text words = {""};
    for (int code = 0; code < FUZZ_CODE_COUNT; code++) {
        if (search->used[code] == used) {
            fuzz_append(&words, " ");
            fuzz_append(&words, fuzz_forms[code].word);
        }
    }
    if (*words.text)
        printf("%s:%s\n", heading, words.text);
}

static int by_programs(const void *a, const void *b) {
    const fuzz_group *left = a, *right = b;
    if (left->programs != right->programs)
        return left->programs < right->programs ? 1 : -1;
    return left->seed < right->seed ? -1 : left->seed > right->seed;
}

static void print_groups(fuzz_search *search) {
    qsort(search->groups, search->group_count, sizeof *search->groups, by_programs);
    printf("Distinct differences: %zu\n  programs      seed\n", search->group_count);
    for (size_t i = 0; i < search->group_count; i++) {
        const fuzz_group *group = &search->groups[i];
        printf("  %8zu  %8zu  %s\n", group->programs, group->seed, group->difference);
    }
    putchar('\n');
}

static void explore(fuzz_search *search, const struct strings *capabilities) {
    for (size_t i = 0; i < capabilities->count; i++) {
        enum fuzz_side lacking = side_without(&search->pair, capabilities->items[i]);
        if (lacking != FUZZ_SIDES)
            fuzz_search_without(search, lacking, capabilities->items[i]);
    }
    fuzz_search_run(search);
    if (search->keep_going && search->differed)
        print_groups(search);
    print_operations(search, "Operations used", true);
    print_operations(search, "Not used", false);
    if (!search->used[FUZZ_START] && !search->used[FUZZ_LAUNCH] && !search->used[FUZZ_ASYNC])
        puts("No program ran a coroutine, so only calls that cannot suspend were compared.");
}

static enum status compare_runtimes(const struct request *request) {
    fuzz_search search = request->search;
    leave_out(&search.menu, &request->without);
    process_setup();
    struct strings capabilities = {0};
#define INCLUDE_NAME(name, member, type) strings_include(&capabilities, name);
    K_CAPABILITIES(INCLUDE_NAME)
    for (int which = 0; which < FUZZ_SIDES; which++)
        implementation_greet(&search.pair.sides[which], search.pair.timeout, &capabilities,
                             &search.pair.hellos[which]);
    if (request->replay)
        replay(&search, &capabilities, request->replay);
    else
        explore(&search, &capabilities);
    if (search.refused)
        printf("%zu programs were refused.\n", search.refused);
    if (search.agreed + search.differed == 0)
        die("no program could be compared; leave out what is refused with --without");
    if (search.differed)
        puts("A difference may break no contract: the logs also hold what is merely observed.");
    printf("%zu agreed, %zu differed\n", search.agreed, search.differed);
    enum status status = search.differed ? STATUS_FAILS : STATUS_CONFORMS;
    strings_free(&capabilities);
    fuzz_search_free(&search);
    return status;
}

static enum status compare_twins(const struct request *request) {
    const fuzz_search *search = &request->search;
    return kotlin_campaign(
        &(kotlin_plan){.compiler = {request->compile, request->each, search->pair.timeout},
                       .seed = search->seed,
                       .programs = search->programs,
                       .keep_going = search->keep_going,
                       .allow_rejected = request->allow_rejected,
                       .known_failures = request->known_failures,
                       .without = &request->without,
                       .replay = request->replay});
}

enum status command_fuzz(int argc, char **argv) {
    struct request request;
    parse_options(&request, argc, argv);
    enum status status = request.each ? compare_twins(&request) : compare_runtimes(&request);
    strings_free(&request.without);
    return status;
}

#include "run_sweeps.h"

#include "../../plan/plan.h"
#include "../sweeps/replan.h"

#include <string.h>

static void check_options(const struct run *run, size_t sweeps) {
    const struct options *options = &run->options;
    const char *option = options->sequence ? "--sequence" : "--deeper";
    enum mode mode = options->implementation.mode;
    if (options->implementation.exploring.schedule && sweeps > 0 && !options->sequence)
        die("--schedule needs --sequence too for a sweep; give both as the failure printed them");
    if (!options->sequence && !options->deeper)
        return;
    if (options->sequence && options->deeper)
        die("--sequence plays one sequence, so it excludes --deeper");
    if (mode == MODE_EACH || mode == MODE_LOG)
        die("%s cannot ask a program for other sequences, so it excludes %s", mode_option(mode),
            option);
    if (sweeps == 0)
        die("%s is for sweeps, and none is selected; `kcts list sweep` names them", option);
    if (options->sequence && run->count != 1)
        die("--sequence is of one sweep, and %zu cases are selected; name the one", run->count);
    if (options->sequence &&
        (options->json || options->junit || options->baseline || options->known_failures))
        die("--sequence gives no verdict on a whole sweep, so it excludes --json, --junit, "
            "--baseline and --known-failures");
}

void sweeps_prepare(struct run *run) {
    const struct options *options = &run->options;
    size_t sweeps = 0;
    for (size_t i = 0; i < run->count; i++)
        sweeps += run->results[i].attempt.test->plan != NULL;
    check_options(run, sweeps);
    for (size_t i = 0; i < run->count && (options->sequence || options->deeper); i++) {
        struct test_case *test =
            &run->catalog.cases[run->results[i].attempt.test - run->catalog.cases];
        if (!test->plan)
            continue;
        test->plan = options->sequence ? plan_of_sequence(test->plan, options->sequence)
                                       : plan_deeper(test->plan, options->deeper);
        test->race = strchr(test->plan, PLAN_RACES) != NULL;
        test->is_replanned = true;
        test->is_replayed = options->sequence != NULL;
    }
}

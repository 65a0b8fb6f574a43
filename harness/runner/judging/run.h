/* The state of `kcts run`, and the rules that turn attempts into verdicts. */
#ifndef KCTS_RUNNER_RUN_H
#define KCTS_RUNNER_RUN_H

#include "attempt.h"
#include "baseline.h"
#include "known.h"
#include "options.h"
#include "protocol.h"

enum {
    FULL_CONTEST = 200 /* The contested rounds that make a race's verdict. */
};

struct result {
    struct attempt attempt; /* The first that failed, or else the last. */
    struct tally tally;     /* Over all attempts. */
    struct strings manners; /* The different ways in which its attempts went, a pass included. */
    size_t runs;
    size_t retries;         /* Runs made for the known-failures file, or for want of a contest. */
    size_t queued;          /* Batches, waiting or running, that hold the case. */
    size_t contested;       /* Of a race: the rounds, in all attempts, that were a contest. */
    struct strings missing; /* The capabilities for want of which it is unsupported. */
};

struct run {
    struct options options;
    struct catalog catalog;
    struct known known;
    char *known_name;   /* The path of its file, fit to show. */
    struct past *pasts; /* For each case of the catalog, from --baseline; or null. */
    struct hello hello;
    struct result *results; /* One for each selected case, in the catalog's order. */
    size_t count;
    struct result *self_tests; /* Those that the cases rest on, if they are twins. */
    size_t self_test_count;
    struct strings problems; /* Failures that are no single case's. */
    char *stopped;           /* Why the run is incomplete, or null. */
    bool abandoned;          /* It stopped with no judgement, unlike after --fail-fast. */
    bool traced;             /* The implementation printed a trace line. */
    double seconds;
};

/* Whether the case has a verdict. All have, unless the run was stopped. */
bool result_judged(const struct result *result);
bool result_failed(const struct result *result);
/* Whether it failed by not compiling, which says nothing of its requirements. */
bool result_rejected(const struct result *result);
/* Whether it is a race that never went wrong, but had too few contested rounds or schedules. */
bool result_is_thin(const struct result *result);
/* The same, unless one schedule is all that was asked for. */
bool result_is_inconclusive(const struct result *result);
/* Of a failed case: whether it may pass next time, or fail with another verdict. */
bool result_is_flaky(const struct result *result);
/* Of a failed case: what a known-failures file should say of it. What `line` says of a flaky case
 * still holds, if there is one. The caller frees the text. */
char *result_manner(const struct result *result, const struct known_line *line);

/* Moves a closed attempt into the result, unless that holds a failure at least as grave. */
void result_record(struct result *result, struct attempt *attempt);
/* Leaves the case as if it had never run. */
void result_clear(struct result *result);
/* Marks the case unsupported if the hello rules it out, and returns whether it did.
 * It is not for a case that has begun: a hello that was cut short must hide no failure. */
bool run_rule_out(const struct run *run, struct result *result, const struct hello *hello);
/* A case without a C machine says nothing of a runtime, so once ruled out it is no part of the run.
 * They stay if they were asked for, or if there are no others. No batch may point to a result yet.
 */
void run_drop_compiler_cases(struct run *run);
/* Takes a problem's text. Only the first few are kept. */
void run_add_problem(struct run *run, char *problem);
/* Takes the reason. The first is the one kept, unless a later one abandons the run. */
void run_stop(struct run *run, char *reason, bool abandoned);

const struct known_line *run_known(const struct run *run, const struct test_case *test);
/* Whether the known-failures file lists the case, and an attempt failed otherwise, or none
 * failed that should. */
bool run_belies_known(const struct run *run, const struct result *result);
enum change run_change(const struct run *run, const struct result *result);
/* Whether this attempt would fail the run, were it not a known failure. Observed behaviour leaves
 * a runtime free to give another log, but not to crash, to hang, to throw an exception of its own
 * or to get another case's events. */
bool run_objects_to(const struct run *run, const struct attempt *attempt);
/* Whether the attempt ended at an entry that is absent, and that --require asks for. */
bool run_requires(const struct run *run, const struct attempt *attempt);

enum outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_SKIPPED
};

const char *outcome_name(enum outcome outcome);
enum verdict run_verdict(const struct run *run, const struct result *result);
/* How the case counts in the last line. It fails the run exactly if it counts as failed. */
enum outcome run_outcome(const struct run *run, const struct result *result);
/* Why the case is unsupported, inconclusive, or listed as a known failure; otherwise null. */
const char *run_reason(const struct run *run, const struct result *result);
/* Whether it ran on a capability that the implementation only emulates. */
bool run_emulated(const struct run *run, const struct result *result);

struct totals {
    size_t passed, failed, skipped; /* `failed` includes the run's problems. */
    size_t unsupported, known, observed, rejected, inconclusive, not_run; /* Make up `skipped`. */
    size_t ran, emulated;
};

/* How many cases that the implementation could be asked for are not selected. */
size_t run_left_out(const struct run *run);
struct totals run_totals(const struct run *run);
/* The rule for every result, merged ones too: it conforms only if it is complete, nothing fails
 * it, and some case passed or failed as listed. */
enum status status_of(const struct totals *totals, bool stopped, bool abandoned);
enum status run_status(const struct run *run);
/* Of a run that could not be judged: why. */
const char *run_why_unjudged(const struct run *run);

#endif

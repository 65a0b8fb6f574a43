#include "run.h"

#include "manner.h"
#include "swept.h"

#include <stdlib.h>
#include <string.h>

enum {
    PROBLEM_LIMIT = 1000,
    MANNER_LIMIT = 100
};

bool result_judged(const struct result *result) {
    return result->attempt.state == ATTEMPT_CLOSED;
}

bool result_failed(const struct result *result) {
    return result_judged(result) && verdict_is_failure(result->attempt.verdict);
}

bool result_rejected(const struct result *result) {
    return result->attempt.verdict == VERDICT_REJECTED;
}

bool result_is_thin(const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    if (!attempt->test->race || !result_judged(result) || attempt->verdict != VERDICT_PASS)
        return false;
    if (attempt->exploration.began)
        return !exploration_is_exhausted(&attempt->exploration);
    return result->contested < FULL_CONTEST ||
           (attempt->swept && result->contested < attempt->swept->sweep.races);
}

bool result_is_inconclusive(const struct result *result) {
    return result_is_thin(result) && !exploration_ended(&result->attempt.exploration, "replayed");
}

/* A race in which any round went right may pass on a busier machine. A search is no such luck. */
static bool won_a_round(const struct result *result) {
    if (swept_is_steady(&result->attempt))
        return false;
    for (size_t i = 0; result->tally.allowed && i < result->attempt.test->log_count; i++)
        if (result->tally.allowed[i] > 0)
            return !result->attempt.exploration.began;
    return false;
}

char *result_manner(const struct result *result, const struct known_line *line) {
    bool still_flaky = line && manner_varies(line->manner) && !result->attempt.exploration.began;
    return manner_covering(&result->manners, won_a_round(result), still_flaky ? line->manner : "");
}

bool result_is_flaky(const struct result *result) {
    char *manner = result_manner(result, NULL);
    bool flaky = manner_varies(manner);
    free(manner);
    return flaky;
}

/* Among the repeats of a case, a rejection must not hide a miscompilation. */
static int gravity(const struct attempt *attempt) {
    if (attempt->verdict == VERDICT_REJECTED)
        return 1;
    if (attempt->state == ATTEMPT_CLOSED && verdict_is_failure(attempt->verdict))
        return attempt_broke(attempt)          ? 4
               : attempt->threw                ? 3
               : attempt_only_departs(attempt) ? 1
                                               : 2;
    return attempt->departs.count > 0 && attempt->verdict == VERDICT_PASS;
}

/* A program that does not count them shows a contest by going on for so many rounds. */
static size_t contested_in(const struct attempt *attempt) {
    if (attempt->swept && attempt->swept->sweep.is_unraced)
        return 0;
    if (attempt->counts_them)
        return attempt->contested;
    bool is_enough = attempt->tally.rounds >= FULL_CONTEST && !attempt->exploration.began;
    return is_enough ? attempt->tally.rounds : 0;
}

void result_record(struct result *result, struct attempt *attempt) {
    swept_conclude(attempt);
    if (attempt->verdict != VERDICT_UNSUPPORTED && result->manners.count < MANNER_LIMIT) {
        char *manner = manner_of(attempt);
        strings_include(&result->manners, manner);
        free(manner);
    }
    result->runs += attempt->verdict != VERDICT_UNSUPPORTED;
    result->contested += contested_in(attempt);
    tally_merge(&result->tally, attempt->test, &attempt->tally);
    if (gravity(&result->attempt) > 0 && gravity(&result->attempt) >= gravity(attempt))
        return;
    attempt_free(&result->attempt);
    result->attempt = *attempt;
    *attempt = (struct attempt){.test = attempt->test, .state = ATTEMPT_CLOSED};
}

void result_clear(struct result *result) {
    attempt_free(&result->attempt);
    tally_free(&result->tally);
    strings_free(&result->missing);
    strings_free(&result->manners);
    *result = (struct result){.attempt = result->attempt, .queued = result->queued};
}

static bool runs_twins(const struct run *run, const struct hello *hello) {
    return hello->twins || run->options.implementation.mode == MODE_EACH;
}

bool run_rule_out(const struct run *run, struct result *result, const struct hello *hello) {
    const struct test_case *test = result->attempt.test;
    struct strings *missing = &result->missing;
    bool twins = runs_twins(run, hello);
    bool driven = run->options.implementation.mode == MODE_DRIVER;
    const struct strings *needs = twins    ? &test->twin_needs
                                  : driven ? &test->bridge_needs
                                           : &test->needs;
    for (size_t i = 0; hello->name && !hello->cut && i < needs->count; i++)
        if (!strings_have(&hello->capabilities, needs->items[i]))
            strings_include(missing, needs->items[i]);
    for (size_t i = 0; driven && i < test->features.count; i++)
        if (strings_have(&hello->without, test->features.items[i]))
            strings_include(missing, test->features.items[i]);
    bool stays = driven && test->machine.file && !test->crosses;
    if (missing->count == 0 && !stays && (twins ? test->twin.file : test->machine.file))
        return false;

    char *names = strings_join(missing, ", ");
    attempt_free(&result->attempt);
    attempt_abort(&result->attempt, VERDICT_UNSUPPORTED,
                  missing->count ? format("needs %s", names)
                  : stays        ? copy("cannot cross the bridge")
                                 : copy(twins ? "has no Kotlin twin" : "has no C machine"));
    result->runs = 0;
    free(names);
    return true;
}

static bool lacks_machine(const struct result *result) {
    return !result->attempt.test->machine.file && result->attempt.verdict == VERDICT_UNSUPPORTED;
}

void run_drop_compiler_cases(struct run *run) {
    size_t kept = 0;
    for (size_t i = 0; i < run->count; i++)
        kept += !lacks_machine(&run->results[i]);
    const struct selection *selection = &run->options.selection;
    bool named = selection->patterns.count || selection->spec.count ||
                 (selection->subject && strcmp(selection->subject, "compiler") == 0);
    if (kept == 0 || named || runs_twins(run, &run->hello))
        return;
    kept = 0;
    for (size_t i = 0; i < run->count; i++) {
        if (lacks_machine(&run->results[i]))
            result_clear(&run->results[i]);
        else
            run->results[kept++] = run->results[i];
    }
    run->count = kept;
}

void run_add_problem(struct run *run, char *problem) {
    if (run->problems.count < PROBLEM_LIMIT)
        strings_include(&run->problems, problem);
    free(problem);
}

void run_stop(struct run *run, char *reason, bool abandoned) {
    if (run->stopped && (run->abandoned || !abandoned)) {
        free(reason);
        return;
    }
    free(run->stopped);
    run->stopped = reason;
    run->abandoned = abandoned;
}

const struct known_line *run_known(const struct run *run, const struct test_case *test) {
    return test->serves ? NULL : known_find(&run->known, (size_t)(test - run->catalog.cases));
}

bool run_belies_known(const struct run *run, const struct result *result) {
    const struct known_line *line = run_known(run, result->attempt.test);
    if (!line || result->attempt.verdict == VERDICT_UNSUPPORTED || result_is_inconclusive(result))
        return false;
    if (!result_failed(result))
        return !manner_covers(line->manner, MANNER_PASS);
    for (size_t i = 0; i < result->manners.count; i++) {
        const char *seen = result->manners.items[i];
        if (strcmp(seen, MANNER_PASS) != 0 && !manner_covers(line->manner, seen))
            return true;
    }
    return false;
}

enum change run_change(const struct run *run, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    return run->pasts && !attempt->test->serves && !result_is_inconclusive(result)
               ? change_since(&run->pasts[attempt->test - run->catalog.cases], attempt)
               : CHANGE_NONE;
}

/* Real time and threads may give another log in each run, whatever ran before. */
static bool may_vary(const struct test_case *test) {
    return strings_have(&test->needs, "timers") || strings_have(&test->needs, "threads");
}

bool run_objects_to(const struct run *run, const struct attempt *attempt) {
    if (attempt->verdict == VERDICT_REJECTED)
        return !run->options.allow_rejected;
    bool binding = run->options.strict || strcmp(attempt->test->level, "observed") != 0;
    return binding ? verdict_is_failure(attempt->verdict)
                   : attempt_broke(attempt) || attempt->threw ||
                         (attempt->order_dependent && !may_vary(attempt->test));
}

const char *outcome_name(enum outcome outcome) {
    static const char *const names[] = {"passed", "failed", "skipped"};
    return names[outcome];
}

enum verdict run_verdict(const struct run *run, const struct result *result) {
    enum verdict verdict = result->attempt.verdict;
    if (result_is_inconclusive(result))
        return VERDICT_INCONCLUSIVE;
    if (verdict == VERDICT_UNSUPPORTED || !run_known(run, result->attempt.test))
        return verdict;
    if (run_belies_known(run, result))
        return verdict == VERDICT_PASS ? VERDICT_UNEXPECTED_PASS : verdict;
    return verdict == VERDICT_PASS ? verdict : VERDICT_KNOWN_FAILURE;
}

static bool needs_any(const struct test_case *test, const struct strings *capabilities) {
    for (size_t i = 0; i < test->needs.count; i++)
        if (strings_have(capabilities, test->needs.items[i]))
            return true;
    return false;
}

static bool is_newer(const struct run *run, const char *capability) {
    return hello_predates(&run->hello, catalog_since(&run->catalog, capability));
}

/* `all` stands for the capabilities of the release that the implementation was made for. */
static bool demands(const struct run *run, const char *capability) {
    const struct strings *required = &run->options.required;
    return strings_have(required, capability) ||
           (strings_have(required, "all") && !is_newer(run, capability));
}

static bool is_required(const struct run *run, const struct result *result) {
    const struct test_case *test = result->attempt.test;
    if (run->options.implementation.mode == MODE_JVM && !test->twin.file)
        return false;
    if (run->options.implementation.mode == MODE_DRIVER && !test->crosses)
        return false;
    for (size_t i = 0; i < result->missing.count; i++)
        if (demands(run, result->missing.items[i]))
            return true;
    if (result->missing.count || (!test->machine.file && !runs_twins(run, &run->hello)) ||
        (test->is_main && run->options.implementation.mode != MODE_EACH))
        return false;
    /* An implementation need not know a later case, unless a later capability is asked of it. */
    bool later = hello_predates(&run->hello, test->since);
    const char *entry = result->attempt.entry;
    bool is_of_abi = entry && !run->hello.twins; /* A twin lacks a member of a library. */
    char *owner = is_of_abi ? must(strndup(entry, strcspn(entry, "."))) : NULL;
    bool required = !later && strings_have(&run->options.required, "all");
    for (size_t i = 0; i < (owner ? 1 : test->needs.count); i++) {
        const char *capability = owner ? owner : test->needs.items[i];
        required |= demands(run, capability) && (!later || is_newer(run, capability));
    }
    free(owner);
    return required;
}

bool run_requires(const struct run *run, const struct attempt *attempt) {
    return attempt->verdict == VERDICT_UNSUPPORTED &&
           is_required(run, &(struct result){.attempt = *attempt});
}

enum outcome run_outcome(const struct run *run, const struct result *result) {
    switch (run_verdict(run, result)) {
    case VERDICT_PASS:
        return OUTCOME_PASSED;
    case VERDICT_UNEXPECTED_PASS:
        return OUTCOME_FAILED;
    case VERDICT_KNOWN_FAILURE:
    case VERDICT_INCONCLUSIVE:
        return OUTCOME_SKIPPED;
    case VERDICT_UNSUPPORTED:
        return is_required(run, result) ? OUTCOME_FAILED : OUTCOME_SKIPPED;
    default:
        return run_objects_to(run, &result->attempt) ? OUTCOME_FAILED : OUTCOME_SKIPPED;
    }
}

static const char *why_inconclusive(const struct exploration *exploration) {
    if (!exploration->began)
        return "its threads seldom ran at once; run it on two free cores, with --repeat, or with "
               "--explore";
    if (exploration_ended(exploration, "diverged"))
        return "the runtime took other steps under one schedule; make it deterministic, or run "
               "it without --explore";
    return "its search was cut short; raise --max-schedules, or give --sync-only or fewer "
           "--preemptions";
}

const char *run_reason(const struct run *run, const struct result *result) {
    if (result_is_inconclusive(result))
        return why_inconclusive(&result->attempt.exploration);
    if (result->attempt.verdict == VERDICT_UNSUPPORTED)
        return result->attempt.fault;
    const struct known_line *line = run_known(run, result->attempt.test);
    enum verdict verdict = run_verdict(run, result);
    bool applies = verdict == VERDICT_KNOWN_FAILURE || verdict == VERDICT_UNEXPECTED_PASS;
    return applies && *line->reason ? line->reason : NULL;
}

bool run_emulated(const struct run *run, const struct result *result) {
    return result->attempt.verdict != VERDICT_UNSUPPORTED &&
           needs_any(result->attempt.test, &run->hello.emulated);
}

size_t run_left_out(const struct run *run) {
    bool twins = runs_twins(run, &run->hello);
    size_t count = 0;
    for (size_t i = 0; i < run->catalog.case_count; i++)
        count += twins || run->catalog.cases[i].machine.file;
    for (size_t i = 0; i < run->count; i++)
        count -= twins || run->results[i].attempt.test->machine.file;
    return count;
}

struct totals run_totals(const struct run *run) {
    struct totals totals = {.failed = run->problems.count};
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (!result_judged(result)) {
            totals.not_run++;
            continue;
        }
        enum verdict verdict = run_verdict(run, result);
        enum outcome outcome = run_outcome(run, result);
        totals.ran += verdict != VERDICT_UNSUPPORTED && verdict != VERDICT_REJECTED;
        totals.passed += outcome == OUTCOME_PASSED;
        totals.emulated += outcome == OUTCOME_PASSED && run_emulated(run, result);
        totals.inconclusive += verdict == VERDICT_INCONCLUSIVE;
        totals.failed += outcome == OUTCOME_FAILED;
        totals.unsupported += outcome == OUTCOME_SKIPPED && verdict == VERDICT_UNSUPPORTED;
        totals.observed += outcome == OUTCOME_SKIPPED && verdict_is_failure(verdict) &&
                           verdict != VERDICT_REJECTED;
        totals.rejected += outcome == OUTCOME_SKIPPED && verdict == VERDICT_REJECTED;
        totals.known += verdict == VERDICT_KNOWN_FAILURE;
    }
    totals.skipped = totals.unsupported + totals.known + totals.observed + totals.rejected +
                     totals.inconclusive + totals.not_run;
    return totals;
}

enum status status_of(const struct totals *totals, bool stopped, bool abandoned) {
    if (abandoned)
        return STATUS_CANNOT_JUDGE;
    if (totals->failed > 0)
        return STATUS_FAILS;
    return totals->passed + totals->known > 0 && !stopped ? STATUS_CONFORMS : STATUS_CANNOT_JUDGE;
}

enum status run_status(const struct run *run) {
    struct totals totals = run_totals(run);
    return status_of(&totals, run->stopped != NULL, run->abandoned);
}

const char *run_why_unjudged(const struct run *run) {
    if (run->stopped)
        return run->stopped;
    return run_totals(run).ran ? "no case passed, or failed as listed" : "no case ran";
}

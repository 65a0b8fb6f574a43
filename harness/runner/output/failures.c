/* Chooses which failures to show in full, and which only by their cause. */
#include "../judging/self_tests.h"
#include "../triage/fields.h"
#include "causes.h"
#include "explain.h"
#include "formats.h"
#include "terminal.h"

#include <string.h>

enum {
    FEW = 10, /* So many failures are all shown in full. */
    CAUSES_LISTED = 10,
    CAUSES_SHOWN = 3
};

static void print_heading(FILE *out, const struct style *style, const struct run *run,
                          const struct result *result) {
    enum outcome outcome = run_outcome(run, result);
    const char *name = verdict_name(run_verdict(run, result));
    const char *id = result->attempt.test->id;
    if (outcome == OUTCOME_SKIPPED) {
        fprintf(out, "\n%s%s%s %s (does not fail the run)\n", style->yellow,
                strcmp(name, "fail") == 0 ? "differs" : name, style->reset, id);
        return;
    }
    fprintf(out, "\n%s%s", style->bold, outcome == OUTCOME_PASSED ? style->green : style->red);
    for (const char *c = name; *c; c++)
        fputc(*c == '-' ? ' ' : *c - 'a' + 'A', out);
    fprintf(out, "%s %s%s%s\n", style->reset, style->bold, id, style->reset);
}

static void print_in_full(FILE *out, const struct style *style, const struct run *run,
                          const struct result *result) {
    print_heading(out, style, run, result);
    explain(out, style, run, result);
}

/* Whether it went wrong, and counts in this way. A known failure is no news. */
static bool is_failure(const struct run *run, const struct result *result, enum outcome outcome) {
    return result_failed(result) && !result_rejected(result) &&
           run_outcome(run, result) == outcome &&
           (run_verdict(run, result) != VERDICT_KNOWN_FAILURE || run->options.verbose);
}

static size_t count_failures(const struct run *run, enum outcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++)
        count += is_failure(run, &run->results[i], outcome);
    return count;
}

static const struct result *result_of(const struct run *run, const char *id) {
    const struct result *result = run->results;
    while (strcmp(result->attempt.test->id, id) != 0)
        result++;
    return result;
}

static void print_by_cause(FILE *out, const struct style *style, const struct run *run,
                           enum outcome outcome) {
    json_t *results = results_of(run);
    json_t *cases = json_object_get(results, "cases");
    for (size_t i = run->count, at = json_array_size(cases); i-- > 0;) {
        const struct result *result = &run->results[i];
        at -= result_judged(result);
        if (result_failed(result) && !is_failure(run, result, outcome))
            json_array_remove(cases, at);
    }
    json_t *report = triage(results, &run->catalog);
    json_object_del(report, "missing");
    const json_t *causes = json_object_get(report, "causes");
    size_t shown = outcome == OUTCOME_FAILED ? CAUSES_SHOWN : 0;
    for (size_t i = 0; i < shown && i < json_array_size(causes); i++)
        print_in_full(out, style, run,
                      result_of(run, text_at(json_array_get(causes, i), "example")));
    fputc('\n', out);
    print_causes(out, style, report, &run->catalog, CAUSES_LISTED);
    json_decref(report);
    json_decref(results);
}

static void print_counting_as(FILE *out, const struct style *style, const struct run *run,
                              enum outcome outcome) {
    if (count_failures(run, outcome) > FEW && !run->options.verbose) {
        print_by_cause(out, style, run, outcome);
        return;
    }
    for (size_t i = 0; i < run->count; i++)
        if (is_failure(run, &run->results[i], outcome))
            print_in_full(out, style, run, &run->results[i]);
}

/* The cases that fail the run and did not go wrong: unexpected passes, and those of --require. */
static void print_objections(FILE *out, const struct style *style, const struct run *run) {
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (result_judged(result) && !result_failed(result) &&
            run_outcome(run, result) == OUTCOME_FAILED && (count++ < FEW || run->options.verbose))
            print_in_full(out, style, run, result);
    }
    if (count > FEW && !run->options.verbose)
        fprintf(out, "\nAnd %zu more like these, which --verbose names.\n", count - FEW);
}

/* A line each, unless the list of all cases had that. One that is run alone gets its output. */
static void print_rejections(FILE *out, const struct style *style, const struct run *run) {
    bool listed = !run->options.quiet && (run->options.verbose || !is_terminal(out));
    const char *gap = "\n";
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (!result_rejected(result) || run_outcome(run, result) != OUTCOME_FAILED)
            continue;
        if (run->count == 1) {
            print_in_full(out, style, run, result);
        } else if (!listed) {
            fprintf(out, "%s%s%sREJECTED%s %s  %s\n", gap, style->bold, style->red, style->reset,
                    result->attempt.test->id, result->attempt.fault);
            gap = "";
        }
    }
}

void print_self_test(FILE *out, const struct style *style, const struct run *run) {
    const struct result *failed = run_failed_self_test(run);
    if (!failed)
        return;
    print_in_full(out, style, run, failed);
    fputc('\n', out);
    print_wrapped(out, "  ",
                  "This tests the support code that the twins log through, and no requirement. "
                  "Until it passes, the failure of a case would prove nothing. docs/compilers.md "
                  "says what the support needs.");
    if (strings_have(&failed->attempt.test->needs, "threads"))
        print_wrapped(out, "  ",
                      "Unless you supply your own with --threads FILE.kt, or have none and give "
                      "--no-threads, the support for threads is the JVM's.");
}

void print_failures(FILE *out, const struct style *style, const struct run *run) {
    if (!run_failed_self_test(run))
        print_rejections(out, style, run);
    for (size_t i = 0; run->options.verbose && i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (result->tally.rounds && !result_failed(result) && !result->attempt.swept &&
            run_outcome(run, result) != OUTCOME_FAILED) {
            print_heading(out, style, run, result);
            print_tally(out, result->attempt.test, &result->tally);
        }
    }
    if (!run->options.quiet && (run->options.verbose || count_failures(run, OUTCOME_FAILED) <= FEW))
        print_counting_as(out, style, run, OUTCOME_SKIPPED);
    print_objections(out, style, run);
    print_counting_as(out, style, run, OUTCOME_FAILED);
    for (size_t i = 0; i < run->problems.count; i++) {
        fprintf(out, "\n%s%sPROBLEM%s\n", style->bold, style->red, style->reset);
        print_indented(out, "  ", run->problems.items[i]);
    }
    print_self_test(out, style, run);
}

#include "explain.h"

#include "compare.h"
#include "details.h"
#include "explored.h"
#include "faults.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static size_t forbidden_rounds(const struct tally *tally) {
    size_t count = tally->unlisted;
    for (size_t i = 0; i < tally->forbidden_count; i++)
        count += tally->forbidden[i].count;
    return count;
}

char *explain_briefly(const struct run *run, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    if (run_verdict(run, result) == VERDICT_UNEXPECTED_PASS)
        return format(
            "The case passes, but %s:%td lists it as a known failure. Take it out, or "
            "run with --update-known-failures.%s",
            run->known_name, run_known(run, attempt->test) - run->known.lines + 1,
            attempt->test->race && !attempt->exploration.began
                ? " If --explore listed it, give that a file of its own: rounds find less."
                : "");
    if (attempt->verdict == VERDICT_UNSUPPORTED && run_outcome(run, result) == OUTCOME_FAILED)
        return format("The case is unsupported (%s), and --require forbids that.", attempt->fault);
    if (!result_failed(result))
        return NULL;
    const struct exception *unlinked = evidence_linkage_error(&attempt->evidence);
    if (unlinked)
        return format("Code could not be linked: %s", unlinked->text);
    if (swept_first_fault(attempt) && (!attempt->fault || swept_first_fault(attempt)->breakdown))
        return fault_briefly(swept_first_fault(attempt));
    if (attempt->fault)
        return copy(attempt->fault);
    char *difference = describe_difference(attempt_expected(attempt), &attempt->actual);
    if (attempt_only_departs(attempt)) {
        char *rules = strings_join(&attempt->departs, ", ");
        char *text = format("It keeps the contract, and departs from the observed %s. %s", rules,
                            difference);
        free(rules);
        free(difference);
        return text;
    }
    if (!attempt->test->race)
        return difference;
    char *text =
        attempt->exploration.began
            ? format("Schedule %zu gave a forbidden log. %s", attempt->tally.rounds, difference)
            : format("%zu of %zu rounds gave a forbidden log. %s", forbidden_rounds(&result->tally),
                     result->tally.rounds, difference);
    free(difference);
    return text;
}

void print_requirement(FILE *out, const struct style *style,
                       const struct requirement *requirement) {
    fprintf(out, "  %s%s: %s%s (%s)\n", style->bold, requirement->id, requirement->title,
            style->reset, requirement->level);
    print_wrapped(out, "    ", requirement->text);
}

void print_sources(FILE *out, const struct test_case *test) {
    if (test->machine.file)
        fprintf(out, "  Machine: %s:%d\n", test->machine.file, test->machine.line);
    if (test->twin.file)
        fprintf(out, "  Twin:    %s:%d\n", test->twin.file, test->twin.line);
}

static void print_count(FILE *out, const char *kind, size_t count, const struct tally *tally) {
    fprintf(out, "  %s, seen in %zu of %zu rounds", kind, count, tally->rounds);
}

void print_tally(FILE *out, const struct test_case *test, const struct tally *tally) {
    for (size_t i = 0; tally->allowed && i < test->log_count; i++) {
        print_count(out, "Allowed", tally->allowed[i], tally);
        fputs(":\n", out);
        print_log(out, "      ", &test->logs[i]);
    }
    for (size_t i = 0; i < tally->forbidden_count; i++) {
        print_count(out, "FORBIDDEN", tally->forbidden[i].count, tally);
        fputs(":\n", out);
        print_log(out, "      ", &tally->forbidden[i].log);
    }
    if (tally->unlisted) {
        print_count(out, "Other FORBIDDEN logs", tally->unlisted, tally);
        fputs(".\n", out);
    }
}

static void print_logs(FILE *out, const struct style *style, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    const struct log *expected = attempt_expected(attempt);
    bool cut_short = (attempt->verdict != VERDICT_FAIL || attempt->entry) && !attempt->at_exit;
    enum difference_kind kind = log_difference(expected, &attempt->actual).kind;
    bool only_unfinished =
        cut_short && kind == DIFFERENCE_MISSING &&
        log_difference(expected, &attempt->actual).index == attempt->actual.count;
    if (attempt->fault && kind != DIFFERENCE_NONE && !only_unfinished) {
        char *difference = describe_difference(expected, &attempt->actual);
        print_wrapped(out, "  ", difference);
        free(difference);
    }
    fputc('\n', out);
    print_comparison(out, style, expected, &attempt->actual, cut_short);
    print_schedule(out, attempt);
    if (result->tally.rounds && !attempt->exploration.began) {
        fputc('\n', out);
        print_tally(out, attempt->test, &result->tally);
    }
}

static void print_option(FILE *out, const char *option, const char *value) {
    if (value) {
        fprintf(out, " %s ", option);
        print_quoted(out, value);
    }
}

void print_command(FILE *out, const char *heading, const struct run *run,
                   const struct result *result, const char *sequence, const char *schedule) {
    const struct options *options = &run->options;
    const struct test_case *test = result->attempt.test;
    struct buffer buffer;
    FILE *line = buffer_open(&buffer);
    print_quoted(line, program_invocation_name);
    print_option(line, "run", test->id);
    enum mode mode = options->implementation.mode;
    if (sequence && mode != MODE_EACH && mode != MODE_LOG)
        print_option(line, "--sequence", sequence);
    else if (test->plan && options->deeper)
        fprintf(line, " --deeper %zu", options->deeper);
    print_option(line, "--compile", options->implementation.compile);
    print_option(line, mode_option(options->implementation.mode), options->implementation.target);
    print_option(line, "--classpath", options->implementation.jvm.given);
    if (options->implementation.platform.no_threads)
        fputs(" --no-threads", line);
    print_option(line, "--threads", options->implementation.platform.threads.path);
    print_option(line, "--wrap", options->implementation.wrap);
    if (strcmp(test->level, "observed") == 0 || attempt_only_departs(&result->attempt))
        fputs(" --strict", line);
    if (options->timeout_given)
        fprintf(line, " --timeout %g", options->timeout);
    if (options->implementation.exploring.on)
        fputs(" --explore", line);
    print_option(line, "--schedule", schedule);
    if (options->repeat > 1)
        fprintf(line, " --repeat %zu", options->repeat);
    else if (test->race && options->implementation.mode != MODE_LOG &&
             !options->implementation.exploring.on)
        fputs(" --repeat 100", line); /* One run of a race may well miss the fault. */
    char *raw = buffer_close(&buffer);
    char *command = text_clean(raw, strlen(raw));
    fprintf(out, "%s%s\n", heading, command);
    free(command);
    free(raw);
}

/* With --threads, the file that the compiler got is gone. */
static void print_file(FILE *out, const struct implementation *implementation,
                       const struct test_case *test) {
    if (implementation->mode != MODE_EACH || implementation->platform.threads.path)
        return;
    char *name = platform_twin(&implementation->platform, test->id);
    char *path = home_path(name);
    char *clean = text_clean(path, strlen(path));
    fprintf(out, "  File:    %s\n", clean);
    free(clean);
    free(path);
    free(name);
}

static void print_known(FILE *out, const struct run *run, const struct result *result) {
    const struct known_line *line = run_known(run, result->attempt.test);
    char *manner = result_manner(result, line);
    if (line && run_belies_known(run, result))
        fprintf(out, "\n  It is known to fail in another way.\n    %s:%td: %s\n    Now: %s\n",
                run->known_name, line - run->known.lines + 1, line->manner, manner);
    else if (run->known_name && !line && result_is_flaky(result))
        fprintf(out, "\n  To excuse what it did, add this to %s: %s  %s\n", run->known_name,
                result->attempt.test->id, manner);
    free(manner);
}

static void print_notes(FILE *out, const struct run *run, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    if (attempt->order_dependent) {
        fputs("\n  It passed when run again alone, so it is order-dependent or flaky.\n", out);
        if (attempt->after)
            fprintf(out, "  When it failed, it ran right after %s.\n", attempt->after->id);
    }
    print_known(out, run, result);
    if (run_verdict(run, result) != VERDICT_KNOWN_FAILURE && !result_rejected(result) &&
        !run_objects_to(run, attempt))
        fputs("\n  This is observed behaviour: it fails the run only with --strict.\n", out);
    char *output = excerpt_text(&attempt->diagnostics);
    if (*output) {
        fputs("\n  Other output:\n", out);
        print_indented(out, "  | ", output);
    }
    free(output);
}

void explain(FILE *out, const struct style *style, const struct run *run,
             const struct result *result) {
    const struct test_case *test = result->attempt.test;
    char *brief = explain_briefly(run, result);
    fprintf(out, "  %s%s%s\n", style->bold, brief, style->reset);
    free(brief);
    if (!result_failed(result))
        return;
    bool tested = !result_rejected(result) && !evidence_linkage_error(&result->attempt.evidence);
    bool has_faults = tested && swept_first_fault(&result->attempt);
    if (has_faults)
        print_faults(out, style, run, result);
    else if (tested && !test->plan)
        print_logs(out, style, result);
    print_evidence(out, &result->attempt, run->hello.twins);
    print_notes(out, run, result);
    const struct strings *blamed =
        attempt_only_departs(&result->attempt) ? &result->attempt.departs : &test->spec;
    for (size_t i = 0; i < blamed->count && tested && !test->plan; i++) {
        const struct requirement *rule = catalog_requirement(&run->catalog, blamed->items[i]);
        if (rule) {
            fputc('\n', out);
            print_requirement(out, style, rule);
        }
    }
    fputc('\n', out);
    print_sources(out, test);
    print_file(out, &run->options.implementation, test);
    if (!test->serves && !has_faults)
        print_command(out, "  Run it alone: ", run, result, NULL,
                      test->plan ? NULL : exploration_trail(&result->attempt.exploration)->text);
}

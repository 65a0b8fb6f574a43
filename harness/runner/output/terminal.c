#include "terminal.h"

#include "explain.h"
#include "explored.h"
#include "faults.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const double redraw_seconds = 0.05;
static const char erase_line[] = "\r\033[K";

static void print_case_line(const struct run *run, const struct result *result) {
    const char *reason = run_reason(run, result);
    printf("%-15s %s", verdict_name(run_verdict(run, result)), result->attempt.test->id);
    if (reason)
        printf("  (%s)", reason);
    else if (result_rejected(result))
        printf("  (%s)", result->attempt.fault);
    else if (result_failed(result) && !run_objects_to(run, &result->attempt))
        fputs("  (observed)", stdout);
    else if (!result_failed(result) && result->attempt.departs.count)
        fputs("  (departs)", stdout);
    print_extent(stdout, result);
    puts(run_emulated(run, result) ? "  (emulated)" : "");
}

static void draw(const struct run *run, const struct progress *progress) {
    size_t done = progress->in_flight;
    size_t failed = 0;
    for (size_t i = 0; i < run->count; i++) {
        done += result_judged(&run->results[i]);
        failed += result_failed(&run->results[i]);
    }
    bool repeating = run->options.repeat > 1;
    char *line =
        format("[%s%zu/%zu] %zu failing  %s", repeating ? "repeat " : "",
               repeating ? progress->round : done, repeating ? run->options.repeat : run->count,
               failed, progress->current ? progress->current : "");
    struct winsize window = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &window);
    printf("%s%.*s", erase_line, (window.ws_col ? window.ws_col : 80) - 1, line);
    free(line);
}

static bool is_settled(const struct run *run, const struct result *result, size_t round) {
    return result_judged(result) && !result->queued &&
           (round == run->options.repeat ||
            (result->attempt.verdict != VERDICT_PASS &&
             (!result_failed(result) || run_outcome(run, result) == OUTCOME_FAILED)));
}

void terminal_progress(const struct run *run, struct progress *progress) {
    if (run->options.quiet || run->options.tap)
        return;
    if (!is_terminal(stdout)) {
        while (progress->printed < run->count &&
               is_settled(run, &run->results[progress->printed], progress->round))
            print_case_line(run, &run->results[progress->printed++]);
    } else if (now() - progress->drawn >= redraw_seconds) {
        progress->drawn = now();
        draw(run, progress);
    }
    fflush(stdout);
}

void terminal_progress_end(const struct run *run, struct progress *progress) {
    if (run->options.quiet || run->options.tap)
        return;
    if (is_terminal(stdout))
        fputs(erase_line, stdout);
    if (is_terminal(stdout) && !run->options.verbose)
        return;
    for (; progress->printed < run->count; progress->printed++)
        if (result_judged(&run->results[progress->printed]))
            print_case_line(run, &run->results[progress->printed]);
}

static void add_part(struct strings *parts, size_t count, const char *what) {
    if (count)
        strings_take(parts, format("%zu %s", count, what));
}

/* Names the capabilities whose absence made cases unsupported, and what a twin's libraries lack. */
static char *describe_unsupported(const struct run *run) {
    enum {
        MEMBERS_NAMED = 3
    };
    struct strings missing = {0}, members = {0};
    size_t staying = 0;
    for (size_t i = 0; i < run->count; i++) {
        const struct attempt *attempt = &run->results[i].attempt;
        if (attempt->verdict == VERDICT_UNSUPPORTED && attempt->entry && run->hello.twins)
            strings_include(&members, attempt->entry);
        bool driven = run->options.implementation.mode == MODE_DRIVER;
        const struct strings *needs = driven ? &run->results[i].missing : &attempt->test->needs;
        staying += driven && !attempt->test->crosses;
        for (size_t j = 0; attempt->verdict == VERDICT_UNSUPPORTED && j < needs->count; j++)
            if (!strings_have(&run->hello.capabilities, needs->items[j]))
                strings_include(&missing, needs->items[j]);
    }
    for (size_t i = 0; i < members.count && i <= MEMBERS_NAMED; i++)
        strings_include(&missing, i < MEMBERS_NAMED ? members.items[i] : "and more");
    strings_free(&members);
    char *names = strings_join(&missing, ", ");
    struct strings reasons = {0};
    if (staying)
        strings_take(&reasons, format("%zu cannot cross the bridge", staying));
    if (missing.count)
        strings_take(&reasons, format("it lacks %s", names));
    char *both = strings_join(&reasons, "; ");
    char *text = *both ? format("unsupported (%s)", both) : copy("unsupported");
    strings_free(&reasons);
    free(both);
    free(names);
    strings_free(&missing);
    return text;
}

static void print_skipped(FILE *out, const struct run *run, const struct totals *totals) {
    struct strings parts = {0};
    char *unsupported = describe_unsupported(run);
    add_part(&parts, totals->unsupported, unsupported);
    add_part(&parts, totals->rejected, "rejected");
    add_part(&parts, totals->known, "known to fail");
    add_part(&parts, totals->observed, "observed and failing (counted as failed with --strict)");
    add_part(&parts, totals->inconclusive, "inconclusive");
    add_part(&parts, totals->not_run, "not run");
    char *text = strings_join(&parts, "; ");
    fprintf(out, "Skipped: %s.\n", text);
    free(text);
    free(unsupported);
    strings_free(&parts);
}

/* A line for each reason, which says how to get a verdict. */
static void print_inconclusive(FILE *out, const struct run *run) {
    struct strings told = {0};
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (!result_is_inconclusive(result) || strings_have(&told, run_reason(run, result)))
            continue;
        strings_include(&told, run_reason(run, result));
        fprintf(out, "Inconclusive, such as %s: %s.\n", result->attempt.test->id,
                run_reason(run, result));
    }
    strings_free(&told);
}

void print_summary(FILE *out, const struct style *style, const struct run *run) {
    struct totals totals = run_totals(run);
    if (run->hello.name)
        fprintf(out, "%s %s: ", run->hello.name, run->hello.version);
    fprintf(out, "%zu case%s in %.2f s", run->count, run->count == 1 ? "" : "s", run->seconds);
    if (run->options.repeat > 1)
        fprintf(out, ", with --repeat %zu", run->options.repeat);
    if (run_left_out(run))
        fprintf(out, "; %zu not selected", run_left_out(run));
    fputs(".\n", out);
    if (run->hello.libraries.count) {
        char *libraries = strings_join(&run->hello.libraries, ", ");
        fprintf(out, "It ran on %s.\n", libraries);
        free(libraries);
    }
    if (totals.emulated)
        fprintf(out, "Of the passes, %zu rest on an emulated capability.\n", totals.emulated);
    size_t departing = 0;
    for (size_t i = 0; i < run->count; i++)
        departing += run->results[i].attempt.departs.count > 0 &&
                     run_verdict(run, &run->results[i]) == VERDICT_PASS;
    if (departing)
        fprintf(out, "Of the passes, %zu depart from observed behaviour, which --strict shows.\n",
                departing);
    print_sweep_summary(out, run);
    print_exploration_summary(out, run);
    size_t rejected = 0;
    for (size_t i = 0; i < run->count; i++)
        rejected += run_verdict(run, &run->results[i]) == VERDICT_REJECTED;
    if (rejected > totals.rejected)
        fprintf(out, "Of the failures, %zu %s rejected%s.\n", rejected,
                rejected == 1 ? "is" : "are",
                run->options.implementation.compile ? ", which --allow-rejected skips" : "");
    if (totals.skipped)
        print_skipped(out, run, &totals);
    print_inconclusive(out, run);
    if (run->stopped)
        fprintf(out, "The run is incomplete: %s.\n", run->stopped);
    else if (totals.ran == 0)
        fputs("No case ran, so nothing was judged.\n", out);
    else if (run_status(run) == STATUS_CANNOT_JUDGE)
        fputs("No case passed, or failed as listed, so nothing conforms.\n", out);
    const char *const colours[] = {style->green, style->red, style->yellow};
    fprintf(out, "%s%s%zu passed, %zu failed, %zu skipped%s\n", style->bold,
            colours[run_status(run)], totals.passed, totals.failed, totals.skipped, style->reset);
}

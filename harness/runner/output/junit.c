#include "../judging/swept.h"
#include "explain.h"
#include "formats.h"
#include "terminal.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The text is clean, so markup is all that needs escaping. */
static void print_escaped(FILE *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (strchr("&<>\"", text[i]))
            fprintf(out, "&#%d;", text[i]);
        else
            fputc(text[i], out);
    }
}

static void print_attribute(FILE *out, const char *name, const char *value, size_t length) {
    fprintf(out, " %s=\"", name);
    print_escaped(out, value, length);
    fputc('"', out);
}

static void open_case(FILE *out, const char *id, double seconds) {
    fputs("    <testcase", out);
    print_attribute(out, "classname", id, strcspn(id, "/"));
    print_attribute(out, "name", id, strlen(id));
    fprintf(out, " time=\"%.3f\">", seconds);
}

static void print_element(FILE *out, const char *name, const char *type, const char *message,
                          const char *body) {
    fprintf(out, "<%s", name);
    if (type)
        print_attribute(out, "type", type, strlen(type));
    print_attribute(out, "message", message, strcspn(message, "\n"));
    fputc('>', out);
    print_escaped(out, body, strlen(body));
    fprintf(out, "</%s>", name);
}

static void print_judged(FILE *out, const struct run *run, const struct result *result) {
    const char *verdict = verdict_name(run_verdict(run, result));
    const char *reason = run_reason(run, result);
    char *brief = explain_briefly(run, result);
    struct buffer buffer;
    FILE *body = buffer_open(&buffer);
    if (brief)
        explain(body, &plain_style, run, result);
    char *text = buffer_close(&buffer);
    if (run_outcome(run, result) == OUTCOME_FAILED) {
        assert(brief); /* Whatever fails the run has an explanation. */
        print_element(out, "failure", verdict, brief, text);
    } else if (run_outcome(run, result) == OUTCOME_SKIPPED) {
        bool observed = verdict_is_failure(run_verdict(run, result)) && !result_rejected(result);
        char *message =
            format("%s%s: %s", observed ? "observed " : "", verdict, reason ? reason : brief);
        print_element(out, "skipped", NULL, message, text);
        free(message);
    } else if (result->attempt.swept && result->attempt.swept->lacking.count) {
        char *entries = strings_join(&result->attempt.swept->lacking, ", ");
        fputs("<system-out>It did without ", out);
        print_escaped(out, entries, strlen(entries));
        fputs(".</system-out>", out);
        free(entries);
    }
    free(text);
    free(brief);
}

static void print_run_case(FILE *out, const char *id, const char *element, const char *text) {
    open_case(out, id, 0);
    print_element(out, element, "run", text, text);
    fputs("</testcase>\n", out);
}

void print_junit(FILE *out, const struct run *run) {
    struct totals totals = run_totals(run);
    size_t errors = run_status(run) == STATUS_CANNOT_JUDGE;
    char *counts =
        format(" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
               run->count + run->problems.count + errors, totals.failed, errors, run->seconds);
    char *name = run->hello.name ? format("kcts on %s %s", run->hello.name, run->hello.version)
                                 : copy("kcts");
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites%s>\n  <testsuite",
            counts);
    print_attribute(out, "name", name, strlen(name));
    fprintf(out, "%s skipped=\"%zu\">\n", counts, totals.skipped);
    fprintf(out, "    <properties><property name=\"left_out\" value=\"%zu\"/>", run_left_out(run));
    for (size_t i = 0; i < run->hello.libraries.count; i++) {
        const char *library = run->hello.libraries.items[i];
        fputs("<property name=\"library\"", out);
        print_attribute(out, "value", library, strlen(library));
        fputs("/>", out);
    }
    fputs("</properties>\n", out);
    free(name);
    free(counts);
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        open_case(out, result->attempt.test->id, result->attempt.seconds);
        if (result_judged(result))
            print_judged(out, run, result);
        else
            print_element(out, "skipped", NULL, "not run", "");
        fputs("</testcase>\n", out);
    }
    for (size_t i = 0; i < run->problems.count; i++) {
        char *id = format("kcts/problem-%zu", i + 1);
        print_run_case(out, id, "failure", run->problems.items[i]);
        free(id);
    }
    if (errors) {
        struct buffer buffer;
        fputs(run_why_unjudged(run), buffer_open(&buffer));
        print_self_test(buffer.stream, &plain_style, run);
        char *text = buffer_close(&buffer);
        print_run_case(out, "kcts/incomplete", "error", text);
        free(text);
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
}

/* TAP version 13, the newest that the `prove` of Debian 12 accepts. */
#include "changes.h"
#include "explain.h"
#include "formats.h"
#include "terminal.h"

#include <stdlib.h>

static void print_as_comment(FILE *out, struct buffer *buffer) {
    char *text = buffer_close(buffer);
    print_indented(out, "# ", text);
    free(text);
}

/* A failure that does not fail the run is a TODO. An unexpected pass does fail it, so it is not. */
static void print_point(FILE *out, const struct run *run, const struct result *result,
                        size_t number) {
    const char *id = result->attempt.test->id;
    const char *reason = run_reason(run, result);
    enum verdict verdict = run_verdict(run, result);
    enum outcome outcome = run_outcome(run, result);
    if (!result_judged(result))
        fprintf(out, "ok %zu - %s # SKIP not run\n", number, id);
    else if (outcome != OUTCOME_SKIPPED)
        fprintf(out, "%sok %zu - %s\n", outcome == OUTCOME_FAILED ? "not " : "", number, id);
    else if (verdict == VERDICT_UNSUPPORTED)
        fprintf(out, "ok %zu - %s # SKIP %s\n", number, id, reason);
    else if (verdict == VERDICT_INCONCLUSIVE)
        fprintf(out, "ok %zu - %s # SKIP inconclusive: %s\n", number, id, reason);
    else if (verdict == VERDICT_REJECTED)
        fprintf(out, "ok %zu - %s # SKIP rejected: %s\n", number, id, result->attempt.fault);
    else if (verdict == VERDICT_KNOWN_FAILURE)
        fprintf(out, "not ok %zu - %s # TODO known failure%s%s\n", number, id, reason ? ": " : "",
                reason ? reason : "");
    else
        fprintf(out, "not ok %zu - %s # TODO observed behaviour\n", number, id);

    if (verdict == VERDICT_REJECTED) {
        if (outcome == OUTCOME_FAILED)
            fprintf(out, "#   rejected: %s\n", result->attempt.fault);
    } else if (result_judged(result) &&
               (outcome == OUTCOME_FAILED || verdict_is_failure(verdict))) {
        struct buffer buffer;
        explain(buffer_open(&buffer), &plain_style, run, result);
        print_as_comment(out, &buffer);
    }
}

void print_tap(FILE *out, const struct run *run) {
    fprintf(out, "TAP version 13\n1..%zu\n", run->count + run->problems.count);
    for (size_t i = 0; i < run->count; i++)
        print_point(out, run, &run->results[i], i + 1);
    for (size_t i = 0; i < run->problems.count; i++) {
        fprintf(out, "not ok %zu - kcts/problem-%zu\n", run->count + i + 1, i + 1);
        print_indented(out, "#   ", run->problems.items[i]);
    }
    struct buffer buffer;
    print_self_test(buffer_open(&buffer), &plain_style, run);
    print_as_comment(out, &buffer);
    if (run_status(run) == STATUS_CANNOT_JUDGE)
        fprintf(out, "Bail out! %s\n", run_why_unjudged(run));
    print_changes(buffer_open(&buffer), &plain_style, run);
    print_summary(buffer.stream, &plain_style, run);
    print_as_comment(out, &buffer);
}

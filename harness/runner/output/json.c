#include "../judging/extent.h"
#include "../judging/manner.h"
#include "../judging/results_file.h"
#include "explain.h"
#include "explored.h"
#include "faults.h"
#include "formats.h"

#include <jansson.h>
#include <stdlib.h>

static json_int_t number(size_t count) {
    return (json_int_t)count;
}

static void append(json_t *array, json_t *value) {
    must(json_array_append_new(array, value) == 0 ? array : NULL);
}

static json_t *of_log(const struct log *log) {
    json_t *array = json_array();
    for (size_t i = 0; i < log->count; i++) {
        const struct event *event = &log->events[i];
        append(array, json_pack("{s:s, s:s, s:s}", "thread", event->thread, "kind", event->kind,
                                "detail", event->detail));
    }
    return array;
}

static json_t *of_count(const struct log *log, bool allowed, size_t count) {
    return json_pack("{s:b, s:I, s:o}", "allowed", allowed, "count", number(count), "events",
                     of_log(log));
}

static json_t *of_race(const struct result *result) {
    const struct test_case *test = result->attempt.test;
    const struct tally *tally = &result->tally;
    if (!test->race)
        return json_null();
    json_t *logs = json_array();
    for (size_t i = 0; i < test->log_count && !test->plan; i++)
        append(logs, of_count(&test->logs[i], true, tally->allowed ? tally->allowed[i] : 0));
    for (size_t i = 0; i < tally->forbidden_count; i++)
        append(logs, of_count(&tally->forbidden[i].log, false, tally->forbidden[i].count));
    return json_pack("{s:I, s:I, s:o, s:I, s:b}", "rounds", number(tally->rounds), "contested",
                     number(result->contested), "logs", logs, "unlisted", number(tally->unlisted),
                     "thin", result_is_thin(result));
}

static json_t *of_difference(const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    struct difference difference = log_difference(attempt_expected(attempt), &attempt->actual);
    if (!result_failed(result) || difference.kind == DIFFERENCE_NONE)
        return json_null();
    return json_pack("{s:I, s:s}", "index", number(difference.index), "kind",
                     difference_name(difference.kind));
}

static void set(json_t *object, const char *key, json_t *value) {
    must(json_object_set_new(object, key, value) == 0 ? object : NULL);
}

static json_t *of_text(const char *text) {
    return text ? json_string(text) : json_null();
}

static json_t *of_exceptions(const struct evidence *evidence) {
    json_t *array = json_array();
    for (size_t i = 0; i < evidence->exception_count; i++) {
        const struct exception *exception = &evidence->exceptions[i];
        append(array, json_pack("{s:s, s:s?, s:s, s:o}", "name", exception->name, "entry",
                                exception->site.entry, "text", exception->text, "stack",
                                of_strings(&exception->site.stack)));
    }
    return array;
}

static json_t *of_stop(const struct evidence *evidence) {
    if (!evidence->stopped)
        return json_null();
    return json_pack("{s:s?, s:o}", "entry", evidence->stop.entry, "stack",
                     of_strings(&evidence->stop.stack));
}

static json_t *of_result(const struct run *run, const struct result *result) {
    const struct attempt *attempt = &result->attempt;
    const struct test_case *test = attempt->test;
    char *message = explain_briefly(run, result);
    char *diagnostics = excerpt_text(&attempt->diagnostics);
    char *manner = result_failed(result) ? manner_of(attempt) : NULL;
    struct strings rules = attempt_rules(attempt), freedoms = attempt_freedoms(attempt);
    json_t *object = json_object();
    set(object, "id", json_string(test->id));
    set(object, "spec", of_strings(&rules));
    set(object, "observed", of_strings(&freedoms));
    set(object, "level", json_string(test->level));
    set(object, "needs", of_strings(run->hello.twins ? &test->twin_needs : &test->needs));
    if (run->options.implementation.mode == MODE_DRIVER)
        set(object, "lacks", of_strings(&result->missing));
    set(object, "verdict", json_string(verdict_name(run_verdict(run, result))));
    set(object, "outcome", json_string(outcome_name(run_outcome(run, result))));
    set(object, "failure", of_text(result_failed(result) ? verdict_name(attempt->verdict) : NULL));
    bool legal = !result_failed(result) || attempt_only_departs(attempt);
    set(object, "departs", of_strings(legal ? &attempt->departs : &(struct strings){0}));
    set(object, "message", of_text(message));
    set(object, "manner", of_text(manner));
    set(object, "change", of_text(change_name(run_change(run, result))));
    set(object, "reason", of_text(run_reason(run, result)));
    set(object, "emulated", json_boolean(run_emulated(run, result)));
    set(object, "order_dependent", json_boolean(attempt->order_dependent));
    set(object, "runs", json_integer(number(result->runs)));
    set(object, "seconds", json_real(attempt->seconds));
    set(object, "expected", of_log(attempt_expected(attempt)));
    set(object, "actual", of_log(&attempt->actual));
    set(object, "actual_omitted", json_integer(number(attempt->actual.dropped)));
    set(object, "difference", of_difference(result));
    set(object, "race", with_exploration(of_race(result), run, result));
    set(object, "sweep", of_sweep(attempt));
    set(object, "exceptions", of_exceptions(&attempt->evidence));
    set(object, "stopped", of_stop(&attempt->evidence));
    set(object, "entry", of_text(attempt->entry));
    set(object, "diagnostics", json_string(diagnostics));
    strings_free(&rules);
    strings_free(&freedoms);
    free(message);
    free(manner);
    free(diagnostics);
    return object;
}

static json_t *of_hello(const struct hello *hello) {
    return json_pack("{s:s, s:s, s:s, s:o, s:o, s:s, s:o, s:o}", "name",
                     hello->name ? hello->name : "unknown", "version",
                     hello->name ? hello->version : "unknown", "runs",
                     hello->twins || !hello->name ? "twins" : "machines", "capabilities",
                     of_strings(&hello->capabilities), "emulated", of_strings(&hello->emulated),
                     "release", hello->release ? hello->release : "1.0", "libraries",
                     of_strings(&hello->libraries), "without", of_strings(&hello->without));
}

json_t *of_totals(const struct totals *totals) {
    return json_pack("{s:I, s:I, s:I}", "passed", number(totals->passed), "failed",
                     number(totals->failed), "skipped", number(totals->skipped));
}

json_t *results_of(const struct run *run) {
    json_t *cases = json_array();
    json_t *not_run = json_array();
    for (size_t i = 0; i < run->count; i++) {
        if (result_judged(&run->results[i]))
            append(cases, of_result(run, &run->results[i]));
        else
            append(not_run, json_string(run->results[i].attempt.test->id));
    }
    json_t *self_tests = json_array();
    for (size_t i = 0; i < run->self_test_count; i++)
        if (result_judged(&run->self_tests[i]))
            append(self_tests, of_result(run, &run->self_tests[i]));
    struct totals totals = run_totals(run);
    json_t *root = json_object();
    set(root, "format", json_integer(RESULTS_FORMAT));
    set(root, "kcts", json_string(run->catalog.version));
    set(root, "implementation", of_hello(&run->hello));
    set(root, "strict", json_boolean(run->options.strict));
    set(root, "required", of_strings(&run->options.required));
    set(root, "repeat", json_integer(number(run->options.repeat)));
    set(root, "selections", json_pack("[o]", extent_record(&run->options.selection)));
    set(root, "left_out", json_integer(number(run_left_out(run))));
    set(root, "missing", json_null());
    set(root, "complete", json_boolean(!run->stopped));
    set(root, "stopped", of_text(run->stopped));
    set(root, "exit_status", json_integer(run_status(run)));
    set(root, "seconds", json_real(run->seconds));
    set(root, "summary", of_totals(&totals));
    set(root, "problems", of_strings(&run->problems));
    set(root, "not_run", not_run);
    set(root, "self_tests", self_tests);
    set(root, "cases", cases);
    return root;
}

void print_results(FILE *out, const json_t *results) {
    must(json_dumpf(results, out, JSON_INDENT(1) | JSON_REAL_PRECISION(4)) == 0 ? out : NULL);
    fputc('\n', out);
}

void print_json(FILE *out, const struct run *run) {
    json_t *results = results_of(run);
    print_results(out, results);
    json_decref(results);
}

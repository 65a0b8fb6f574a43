#include "causes.h"

#include "../triage/fields.h"

#include <stdlib.h>
#include <string.h>

enum {
    OTHER_SYMPTOMS_SHOWN = 2
};

static bool fails_the_run(const json_t *group) {
    return json_integer_value(json_object_get(group, "failing")) > 0;
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* A results file may come from anywhere. */
static void print_clean(FILE *out, const char *text) {
    char *clean = text_clean(text, strlen(text));
    fputs(clean, out);
    free(clean);
}

static void print_cause(FILE *out, const struct style *style, const json_t *cause,
                        const struct catalog *catalog) {
    bool binding = json_integer_value(json_object_get(cause, "binding")) > 0;
    fprintf(out, "\n%s%s%5zu%s  %s%s%s%s\n", style->bold,
            fails_the_run(cause) ? style->red : style->yellow, size_at(cause, "cases"),
            style->reset, style->bold, text_at(cause, "summary"), style->reset,
            binding ? "" : "  (only observed behaviour)");
    fputs("       Simplest case: ", out);
    print_clean(out, text_at(cause, "example"));
    const struct requirement *rule = catalog_requirement(catalog, text_at(cause, "rule"));
    if (rule)
        fprintf(out, "\n       Rule: %s %s", rule->id, rule->title);
    size_t blocked = size_at(cause, "blocks");
    if (blocked)
        fprintf(out, "\n       It blocks %zu other requirement%s.", blocked, plural(blocked));
    fputc('\n', out);
    size_t failing = (size_t)json_integer_value(json_object_get(cause, "failing"));
    if (failing > 0 && failing < size_at(cause, "cases"))
        fprintf(out, "       Of its cases, %zu fail%s the run.\n", failing,
                failing == 1 ? "s" : "");
    for (size_t i = 0; i < size_at(cause, "also") && i < OTHER_SYMPTOMS_SHOWN; i++) {
        const json_t *other = json_array_get(json_object_get(cause, "also"), i);
        size_t count = size_at(other, "cases");
        fprintf(out, "       In %zu case%s: %s\n", count, plural(count), text_at(other, "summary"));
    }
}

static void print_missing(FILE *out, const struct style *style, const json_t *missing) {
    const char *name = text_at(missing, "name");
    fprintf(out, "\n%5zu  %sUnsupported, %s ", size_at(missing, "cases"), style->dim,
            strchr(name, ' ')   ? "as"
            : strchr(name, '.') ? "for want of the entry"
                                : "for want of the capability");
    print_clean(out, name);
    fprintf(out, "%s\n", style->reset);
}

static void print_rejected(FILE *out, const struct style *style, const json_t *rejected) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rejected); i++)
        count += size_at(json_array_get(rejected, i), "cases");
    if (count)
        fprintf(out, "\n%s%zu case%s rejected%s, which breaks no requirement:\n", style->bold,
                count, plural(count), style->reset);
    for (size_t i = 0; i < json_array_size(rejected); i++) {
        const json_t *group = json_array_get(rejected, i);
        fprintf(out, "%5zu  %s\n", size_at(group, "cases"), text_at(group, "summary"));
    }
}

static void print_totals(FILE *out, const struct style *style, const json_t *report) {
    const json_t *causes = json_object_get(report, "causes");
    size_t count = json_array_size(causes), failures = 0, largest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t size = size_at(json_array_get(causes, i), "cases");
        failures += size;
        largest = size > largest ? size : largest;
    }
    const json_t *requirements = json_object_get(report, "requirements");
    size_t broken = size_at(requirements, "broken");
    if (failures == 0)
        fputs(size_at(report, "rejected") ? "No case that ran failed.\n" : "No case failed.\n",
              out);
    else
        fprintf(out,
                "%s%zu failure%s, %zu likely cause%s:%s %zu requirement%s broken, %zu blocked.\n",
                style->bold, failures, plural(failures), count, plural(count), style->reset, broken,
                plural(broken), size_at(requirements, "blocked"));
    if (largest >= LARGE_CAUSE)
        fputs("A large cause can hide others, so run again after each fix.\n", out);
}

/* Prints the groups that fail the run, or the others. */
static void print_part(FILE *out, const struct style *style, const json_t *report,
                       const struct catalog *catalog, size_t limit, bool failing) {
    const json_t *causes = json_object_get(report, "causes");
    const char *heading = failing ? "" : "\nThese do not fail the run:\n";
    for (size_t i = 0; i < json_array_size(causes) && i < limit; i++) {
        if (fails_the_run(json_array_get(causes, i)) == failing) {
            fputs(heading, out);
            heading = "";
            print_cause(out, style, json_array_get(causes, i), catalog);
        }
    }
    const json_t *rejected = json_object_get(report, "rejected");
    if (fails_the_run(json_array_get(rejected, 0)) == failing)
        print_rejected(out, style, rejected);
    const json_t *missing = json_object_get(report, "missing");
    for (size_t i = 0; i < json_array_size(missing); i++) {
        if (fails_the_run(json_array_get(missing, i)) == failing) {
            fputs(heading, out);
            heading = "";
            print_missing(out, style, json_array_get(missing, i));
        }
    }
}

void print_causes(FILE *out, const struct style *style, const json_t *report,
                  const struct catalog *catalog, size_t limit) {
    print_totals(out, style, report);
    print_part(out, style, report, catalog, limit, true);
    print_part(out, style, report, catalog, limit, false);
    size_t count = size_at(report, "causes");
    if (count > limit)
        fprintf(out, "\nAnd %zu more cause%s: `kcts triage` lists all those of a results file.\n",
                count - limit, plural(count - limit));
}

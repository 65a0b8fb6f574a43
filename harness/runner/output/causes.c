#include "causes.h"

#include "../triage/symptom.h"

#include <stdlib.h>
#include <string.h>

static size_t size_at(const json_t *object, const char *key) {
    return json_array_size(json_object_get(object, key));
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
    fprintf(out, "\n%s%s%5zu%s  %s%s%s%s\n", style->bold, binding ? style->red : style->yellow,
            size_at(cause, "cases"), style->reset, style->bold, text_at(cause, "summary"),
            style->reset, binding ? "" : "  (only observed behaviour)");
    fputs("       Simplest case: ", out);
    print_clean(out, text_at(cause, "example"));
    const struct requirement *rule = catalog_requirement(catalog, text_at(cause, "rule"));
    if (rule)
        fprintf(out, "\n       Rule: %s %s", rule->id, rule->title);
    size_t blocked = size_at(cause, "blocks");
    if (blocked)
        fprintf(out, "\n       It blocks %zu other requirement%s.", blocked, plural(blocked));
    fputc('\n', out);
}

static void print_missing(FILE *out, const struct style *style, const json_t *missing) {
    const char *name = text_at(missing, "name");
    fprintf(out, "\n%5zu  %sUnsupported, for want of the %s ", size_at(missing, "cases"),
            style->dim, strchr(name, '.') ? "entry" : "capability");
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

void print_causes(FILE *out, const struct style *style, const json_t *report,
                  const struct catalog *catalog, size_t limit) {
    const json_t *causes = json_object_get(report, "causes");
    const json_t *missing = json_object_get(report, "missing");
    size_t failures = 0;
    for (size_t i = 0; i < json_array_size(causes); i++)
        failures += size_at(json_array_get(causes, i), "cases");
    const json_t *requirements = json_object_get(report, "requirements");
    size_t count = json_array_size(causes), broken = size_at(requirements, "broken");
    if (failures == 0)
        fputs(size_at(report, "rejected") ? "No case that ran failed.\n" : "No case failed.\n",
              out);
    else
        fprintf(out,
                "%s%zu failure%s, %zu likely cause%s:%s %zu requirement%s broken, %zu blocked.\n",
                style->bold, failures, plural(failures), count, plural(count), style->reset, broken,
                plural(broken), size_at(requirements, "blocked"));

    size_t i = 0, j = 0;
    while (i + j < limit && (i < count || j < json_array_size(missing))) {
        if (size_at(json_array_get(causes, i), "cases") >=
            size_at(json_array_get(missing, j), "cases"))
            print_cause(out, style, json_array_get(causes, i++), catalog);
        else
            print_missing(out, style, json_array_get(missing, j++));
    }
    if (i < count)
        fprintf(out,
                "\nAnd %zu smaller cause%s: `kcts triage` lists all those of a results file.\n",
                count - i, plural(count - i));
    print_rejected(out, style, json_object_get(report, "rejected"));
}

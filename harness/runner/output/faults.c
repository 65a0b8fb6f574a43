#include "faults.h"

#include "../judging/results_file.h"
#include "explain.h"
#include "explored.h"

#include <stdlib.h>
#include <string.h>

enum {
    RULES_SHOWN = 4, /* in full, unless the run is verbose */
    OTHERS_SHOWN = 3 /* of one rule, a line each */
};

static char *sequence_of(const struct fault *fault) {
    return steps_text(fault->story.steps.items, fault->story.steps.count);
}

static const char *came_in(const struct fault *fault) {
    const struct strings *seen = &fault->story.seen;
    return fault->breakdown ? fault->breakdown : seen->items[seen->count - 1];
}

char *fault_briefly(const struct fault *fault) {
    char *sequence = sequence_of(fault);
    char *text = fault->breakdown
                     ? format("`%s` breaks off. %s", sequence, fault->breakdown)
                     : format("`%s` %s %s: expected `%s`, got `%s`.", sequence,
                              fault->only_departs ? "departs from" : "breaks", fault->rule,
                              fault->story.allowed.items[0], came_in(fault));
    free(sequence);
    return text;
}

static void print_in_full(FILE *out, const struct style *style, const struct run *run,
                          const struct result *result, const struct fault *fault) {
    const struct requirement *rule = catalog_requirement(&run->catalog, fault->rule);
    const struct story *story = &fault->story;
    const struct swept *swept = result->attempt.swept;
    fputc('\n', out);
    if (rule)
        print_requirement(out, style, rule);
    fputc('\n', out);
    for (size_t i = 0; i < story->kotlin.count; i++)
        fprintf(out, "      %s\n", story->kotlin.items[i]);
    fputc('\n', out);
    for (size_t i = 0; i < story->allowed.count; i++)
        fprintf(out, "    %s %s%s%s\n", i == 0 ? "Allowed:" : "     or:", style->green,
                story->allowed.items[i], style->reset);
    fprintf(out, "    Came:    %s%s%s\n", style->red, came_in(fault), style->reset);
    if (swept->traced && strcmp(swept->traced, fault->name) == 0)
        print_schedule(out, &result->attempt);
    char *sequence = sequence_of(fault);
    print_command(out, "    Replay: ", run, result, sequence, fault->schedule);
    free(sequence);
}

static void print_line(FILE *out, const struct fault *fault) {
    char *text = fault_briefly(fault);
    fprintf(out, "    Also: %s\n", text);
    free(text);
}

void print_faults(FILE *out, const struct style *style, const struct run *run,
                  const struct result *result) {
    const struct sweep *sweep = &result->attempt.swept->sweep;
    const struct fault *end = sweep->faults + sweep->fault_count;
    struct strings rules = {0};
    size_t hidden = 0;
    for (const struct fault *first = sweep->faults; first < end; first++) {
        if (!swept_counts(&result->attempt, first) || strings_have(&rules, first->rule))
            continue;
        strings_include(&rules, first->rule);
        bool is_full = rules.count <= RULES_SHOWN || run->options.verbose;
        if (is_full) {
            print_in_full(out, style, run, result, first);
        } else {
            fputs(rules.count == RULES_SHOWN + 1 ? "\n" : "", out);
            print_line(out, first);
        }
        size_t others = 0;
        for (const struct fault *other = first + 1; other < end; other++) {
            if (strcmp(other->rule, first->rule) != 0)
                continue;
            if ((is_full && others++ < OTHERS_SHOWN) || run->options.verbose)
                print_line(out, other);
            else
                hidden++;
        }
    }
    if (hidden)
        fprintf(out, "\n  --verbose shows %zu more way%s in which it breaks these rules.\n", hidden,
                hidden == 1 ? "" : "s");
    if (sweep->more_faults.count)
        fprintf(out, "\n  It has %zu more, beyond the %d that are kept.\n",
                sweep->more_faults.count, FAULT_LIMIT);
    strings_free(&rules);
}

void print_sweep_summary(FILE *out, const struct run *run) {
    size_t sweeps = 0, sequences = 0;
    struct strings lacking = {0};
    for (const struct result *each = run->results; each < run->results + run->count; each++) {
        const struct swept *swept = each->attempt.swept;
        if (!swept || each->attempt.verdict == VERDICT_UNSUPPORTED)
            continue;
        sweeps++;
        sequences += swept->sweep.sequences;
        for (size_t i = 0; i < swept->lacking.count; i++)
            strings_include(&lacking, swept->lacking.items[i]);
    }
    char *entries = strings_join(&lacking, ", ");
    if (sweeps)
        fprintf(out, "%zu sweep%s played %zu sequence%s%s%s.\n", sweeps, sweeps == 1 ? "" : "s",
                sequences, sequences == 1 ? "" : "s", *entries ? ", and did without " : "",
                entries);
    free(entries);
    strings_free(&lacking);
}

static json_t *of_fault(const struct fault *fault) {
    char *sequence = sequence_of(fault), *kotlin = strings_join(&fault->story.kotlin, "\n");
    json_t *object =
        json_pack("{s:s, s:s, s:b, s:I, s:s, s:s?, s:s, s:o, s:s}", "name", fault->name, "rule",
                  fault->rule, "departs", fault->only_departs, "count", (json_int_t)fault->count,
                  "sequence", sequence, "schedule", fault->schedule, "kotlin", kotlin, "allowed",
                  of_strings(&fault->story.allowed), "came", came_in(fault));
    free(sequence);
    free(kotlin);
    return object;
}

json_t *of_sweep(const struct attempt *attempt) {
    const struct swept *swept = attempt->swept;
    if (!swept)
        return json_null();
    json_t *faults = must(json_array());
    for (size_t i = 0; i < swept->sweep.fault_count; i++)
        json_array_append_new(faults, must(of_fault(&swept->sweep.faults[i])));
    return json_pack("{s:I, s:o, s:o, s:o, s:I}", "sequences", (json_int_t)swept->sweep.sequences,
                     "left_out", of_strings(&swept->left_out), "lacking",
                     of_strings(&swept->lacking), "faults", faults, "more_faults",
                     (json_int_t)swept->sweep.more_faults.count);
}

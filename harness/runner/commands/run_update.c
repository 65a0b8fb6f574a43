#include "run_update.h"

#include "../judging/known_update.h"
#include "../judging/manner.h"
#include "../output/formats.h"
#include "../triage/fields.h"
#include "../triage/triage.h"

#include <stdlib.h>
#include <string.h>

static bool covers_all(const char *listed, const struct strings *manners) {
    for (size_t i = 0; i < manners->count; i++)
        if (!manner_covers(listed, manners->items[i]))
            return false;
    return true;
}

/* A search leaves nothing to luck, so it settles a race that is listed by its id as flaky. */
static bool is_settled(const struct result *result, const struct known_line *line) {
    const struct attempt *attempt = &result->attempt;
    return line && attempt->exploration.began && manner_varies(line->manner) &&
           strcmp(line->pattern, attempt->test->id) == 0 &&
           (!result_failed(result) || !result_is_flaky(result));
}

static struct standing standing_of(const struct run *run, const struct result *result) {
    const struct known_line *line = run_known(run, result->attempt.test);
    if (!result_judged(result) || result_is_inconclusive(result))
        return (struct standing){0};
    bool settled = is_settled(result, line);
    if (!result_failed(result))
        return (struct standing){.passes = settled || run_belies_known(run, result)};
    if (line && !settled && (!*line->manner || covers_all(line->manner, &result->manners)))
        return (struct standing){0};
    /* At any level, a case that fails only now and then may next fail as order-dependent. */
    if (line || run_objects_to(run, &result->attempt) || result_is_flaky(result))
        return (struct standing){.manner = result_manner(result, line)};
    return (struct standing){0};
}

/* A step of one case's log says little of a cause, so its rule goes first. The caller frees it. */
static char *heading_of(const json_t *cause) {
    const char *summary = text_at(cause, "summary"), *rule = text_at(cause, "rule");
    return *rule && names_a_step(summary) ? format("%s. %s", rule, summary) : copy(summary);
}

/* Returns the causes' headings, largest first, and gives each standing its number among them. */
static struct strings assign_causes(const struct run *run, struct standing *standings) {
    json_t *results = results_of(run);
    /* A heading must not depend on which of its cases are listed already. */
    for (size_t i = 0; i < size_at(results, "cases"); i++)
        json_object_del(json_array_get(json_object_get(results, "cases"), i), "outcome");
    json_t *findings = triage(results, &run->catalog);
    json_t *causes = json_object_get(findings, "causes");
    json_array_extend(causes, json_object_get(findings, "rejected"));
    struct strings summaries = {0};
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        const json_t *ids = json_object_get(cause, "cases");
        char *summary = heading_of(cause);
        strings_take(&summaries, copy(text_squeeze(summary))); /* As the file is read back. */
        free(summary);
        for (size_t j = 0; j < json_array_size(ids); j++) {
            const char *id = json_string_value(json_array_get(ids, j));
            standings[catalog_case(&run->catalog, id) - run->catalog.cases].cause = i + 1;
        }
    }
    json_decref(findings);
    json_decref(results);
    return summaries;
}

struct counts {
    size_t added, changed, removed, flaky;
};

static struct counts count(const struct run *run, const struct standing *standings) {
    struct counts counts = {0};
    for (size_t i = 0; i < run->catalog.case_count; i++) {
        const char *manner = standings[i].manner;
        counts.added += manner && !known_find(&run->known, i);
        counts.changed += manner && known_find(&run->known, i);
        counts.flaky += manner && manner_varies(manner);
        counts.removed += standings[i].passes;
    }
    for (size_t i = 0; i < run->known.count; i++)
        counts.removed += run->known.lines[i].pattern && run->known.lines[i].matches == 0;
    return counts;
}

static void announce(const char *path, struct counts counts) {
    fflush(stdout);
    fprintf(stderr, "kcts: updated %s: %zu added, %zu removed", path, counts.added, counts.removed);
    if (counts.changed)
        fprintf(stderr, ", %zu changed", counts.changed);
    if (counts.flaky)
        fprintf(stderr, "; %zu newly marked flaky", counts.flaky);
    fputc('\n', stderr);
}

bool run_update_known(struct run *run) {
    const char *path = run->options.known_failures;
    bool any = run_totals(run).ran > 0;
    for (size_t i = 0; i < run->count; i++)
        any |= result_rejected(&run->results[i]);
    if (run->stopped || !any) {
        fprintf(stderr, "kcts: %s is unchanged, as the run did not finish its cases\n", path);
        return true;
    }
    struct standing *standings = allocate(run->catalog.case_count, sizeof *standings);
    for (size_t i = 0; i < run->count; i++)
        standings[run->results[i].attempt.test - run->catalog.cases] =
            standing_of(run, &run->results[i]);
    struct strings causes = assign_causes(run, standings);
    char *text = known_updated(&run->known, &run->catalog, standings, &causes);
    bool fits = strlen(text) <= KNOWN_SIZE_LIMIT;
    if (!fits)
        fprintf(stderr, "kcts: cannot write %s: it would have more than %d bytes\n", path,
                KNOWN_SIZE_LIMIT);
    bool written = fits && file_try_replace(path, text);
    if (written) {
        announce(path, count(run, standings));
        known_free(&run->known);
        free(known_parse(&run->known, &run->catalog, text, strlen(text)));
    }
    for (size_t i = 0; i < run->catalog.case_count; i++)
        free(standings[i].manner);
    free(standings);
    free(text);
    strings_free(&causes);
    return written;
}

/* Choosing cases by pattern, requirement and shard. */
#include "catalog.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

size_t catalog_match(const struct catalog *catalog, const char *pattern, bool *matched) {
    const struct test_case *exact = catalog_case(catalog, pattern);
    if (exact) {
        matched[exact - catalog->cases] = true;
        return 1;
    }
    size_t length = strlen(pattern);
    char *glob = format("%s%s", pattern, length > 0 && pattern[length - 1] == '/' ? "*" : "");
    size_t count = 0;
    for (size_t i = 0; i < catalog->case_count; i++) {
        if (fnmatch(glob, catalog->cases[i].id, FNM_LEADING_DIR) == 0) {
            matched[i] = true;
            count++;
        }
    }
    free(glob);
    return count;
}

_Noreturn static void no_match(const struct catalog *catalog, const char *pattern) {
    if (catalog_requirement(catalog, pattern))
        die("no case matches '%s'; for that requirement's cases, use --spec %s", pattern, pattern);
    for (size_t i = 0; *pattern && i < catalog->case_count; i++)
        if (strstr(catalog->cases[i].id, pattern))
            die("no case matches '%s'; '*%s*' would match %s", pattern, pattern,
                catalog->cases[i].id);
    die("no case matches '%s'; `kcts list --long` names them all, and their requirements", pattern);
}

static bool has_match(const struct strings *ids, const char *glob) {
    for (size_t i = 0; i < ids->count; i++)
        if (fnmatch(glob, ids->items[i], FNM_CASEFOLD) == 0)
            return true;
    return false;
}

static size_t match_spec(const struct catalog *catalog, const char *glob, bool *matched) {
    size_t count = 0;
    for (size_t i = 0; i < catalog->case_count; i++) {
        if (has_match(&catalog->cases[i].spec, glob) ||
            has_match(&catalog->cases[i].observed, glob)) {
            matched[i] = true;
            count++;
        }
    }
    return count;
}

void selection_set_subject(struct selection *selection, const char *subject) {
    if (selection->subject)
        die("--subject may be given only once");
    if (strcmp(subject, "compiler") != 0 && strcmp(subject, "runtime") != 0)
        die("--subject needs compiler or runtime, not '%s'", subject);
    selection->subject = subject;
}

static bool has_subject(const struct test_case *test, const char *subject) {
    return !subject || strcmp(test->subject ? test->subject : "runtime", subject) == 0;
}

bool *catalog_choose(const struct catalog *catalog, const struct selection *selection) {
    bool *chosen = allocate(catalog->case_count, sizeof *chosen);
    bool *cited = allocate(catalog->case_count, sizeof *cited);
    for (size_t i = 0; i < selection->patterns.count; i++)
        catalog_match(catalog, selection->patterns.items[i], chosen);
    for (size_t i = 0; i < selection->spec.count; i++)
        match_spec(catalog, selection->spec.items[i], cited);
    for (size_t i = 0; i < catalog->case_count; i++) {
        chosen[i] =
            (chosen[i] || !selection->patterns.count) && (cited[i] || !selection->spec.count);
        chosen[i] &= catalog->cases[i].race || !selection->only_races;
        chosen[i] &= has_subject(&catalog->cases[i], selection->subject);
    }
    free(cited);
    return chosen;
}

static void check_terms(const struct catalog *catalog, const struct selection *selection) {
    bool *matched = allocate(catalog->case_count, sizeof *matched);
    for (size_t i = 0; i < selection->patterns.count; i++)
        if (catalog_match(catalog, selection->patterns.items[i], matched) == 0)
            no_match(catalog, selection->patterns.items[i]);
    for (size_t i = 0; i < selection->spec.count; i++)
        if (match_spec(catalog, selection->spec.items[i], matched) == 0)
            die("no case tests a requirement '%s'", selection->spec.items[i]);
    free(matched);
}

bool *catalog_select(const struct catalog *catalog, const struct selection *selection) {
    check_terms(catalog, selection);
    bool *chosen = catalog_choose(catalog, selection);
    size_t count = 0;
    for (size_t i = 0; i < catalog->case_count; i++) {
        if (!chosen[i])
            continue;
        if (selection->shards)
            chosen[i] = count % selection->shards == selection->shard - 1;
        count++;
    }
    if (count == 0 && selection->only_races)
        die("--explore runs races, and none is selected");
    if (count == 0 && selection->subject)
        die("none of the selected cases has the subject %s", selection->subject);
    if (count == 0)
        die("no case matches both the patterns and --spec");
    if (selection->shard > count)
        die("shard %zu/%zu is empty: only %zu cases are selected", selection->shard,
            selection->shards, count);
    return chosen;
}

void selection_free(struct selection *selection) {
    strings_free(&selection->patterns);
    strings_free(&selection->spec);
}

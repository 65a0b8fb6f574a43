#include "changes.h"

#include <stdlib.h>
#include <string.h>

enum {
    IDS_SHOWN = 10
};

static const struct {
    const char *heading, *counted;
    bool good;
} kinds[CHANGE_COUNT] = {
    [CHANGE_MENDED] = {"MENDED", "mended", true},
    [CHANGE_FURTHER] = {"GOT FURTHER", "got further", true},
    [CHANGE_DIFFERENT] = {"FAIL DIFFERENTLY", "fail differently", false},
    [CHANGE_SOONER] = {"FAIL SOONER", "fail sooner", false},
    [CHANGE_BROKE] = {"BROKE", "broke", false},
    [CHANGE_NEW_PASS] = {"NOW SUPPORTED, AND PASS", "now supported and pass", true},
    [CHANGE_NEW_FAILURE] = {"NOW SUPPORTED, AND FAIL", "now supported and fail", false},
    [CHANGE_REJECTED] = {"NOW REJECTED", "now rejected", false},
    [CHANGE_UNSUPPORTED] = {"NOW UNSUPPORTED", "now unsupported", false},
};

/* Prints up to `limit` of the cases, and returns how many there are. */
static size_t print_kind(FILE *out, const struct style *style, const struct run *run,
                         enum change change, size_t limit) {
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        if (run_change(run, &run->results[i]) != change || count++ >= limit)
            continue;
        if (count == 1)
            fprintf(out, "\n%s%s%s%s\n", style->bold,
                    kinds[change].good ? style->green : style->yellow, kinds[change].heading,
                    style->reset);
        fprintf(out, "  %s\n", run->results[i].attempt.test->id);
    }
    if (limit > 0 && count > limit)
        fprintf(out, "  and %zu more, which --verbose names\n", count - limit);
    return count;
}

void print_changes(FILE *out, const struct style *style, const struct run *run) {
    if (!run->pasts)
        return;
    bool silent = run->options.quiet && run_status(run) == STATUS_CONFORMS;
    size_t limit = run->options.verbose ? run->count : silent ? 0 : IDS_SHOWN;
    struct strings parts = {0};
    for (enum change change = CHANGE_MENDED; change < CHANGE_COUNT; change++) {
        size_t count = print_kind(out, style, run, change, limit);
        if (count || change == CHANGE_MENDED || change == CHANGE_FURTHER || change == CHANGE_BROKE)
            strings_take(&parts, format("%zu %s", count, kinds[change].counted));
    }
    size_t absent = 0;
    for (size_t i = 0; i < run->count; i++)
        absent +=
            run->pasts[run->results[i].attempt.test - run->catalog.cases].state == PAST_ABSENT;
    if (absent)
        strings_take(&parts, format("%zu not judged in that file", absent));
    char *counts = strings_join(&parts, ", ");
    char *name = text_clean(run->options.baseline, strlen(run->options.baseline));
    fprintf(out, "\nSince %s: %s.\n", name, counts);
    free(name);
    free(counts);
    strings_free(&parts);
}

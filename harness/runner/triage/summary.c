#include "summary.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTRIES_NAMED = 2,
    SUMMARY_LIMIT = 300
};

/* As in "a, b and 2 more", the example's first. */
static char *name_entries(const struct failure *example, const struct failure *const *members,
                          size_t count) {
    struct strings entries = {0};
    if (example->symptom.entry)
        strings_include(&entries, example->symptom.entry);
    for (size_t i = 0; i < count; i++)
        if (members[i]->symptom.entry && symptoms_agree(&members[i]->symptom, &example->symptom))
            strings_include(&entries, members[i]->symptom.entry);
    char *text = entries.count <= ENTRIES_NAMED
                     ? strings_join(&entries, " and ")
                     : format("%s, %s and %zu more", entries.items[0], entries.items[1],
                              entries.count - ENTRIES_NAMED);
    strings_free(&entries);
    return text;
}

static char *describe(const struct failure *example, const struct failure *const *members,
                      size_t count) {
    const struct symptom *symptom = &example->symptom;
    char *entries = name_entries(example, members, count);
    const char *in = *entries ? " in " : "";
    char *text = NULL;
    if (symptom->kind == SYMPTOM_EXCEPTION)
        text = format("Unexpected exception%s%s: %s", in, entries, symptom->what);
    else if (symptom->kind == SYMPTOM_UNLINKED)
        text = format("Code could not be linked: %s", symptom->what);
    else if (symptom->kind == SYMPTOM_CRASH)
        text = format("Crash%s%s%s%s", in, entries, *symptom->what ? ": " : "", symptom->what);
    else if (symptom->kind == SYMPTOM_HANG)
        text = format("Hang in %s", entries);
    else if (symptom->kind == SYMPTOM_DEPARTURE)
        text = format("Departs from the observed %s", symptom->what);
    else
        text = copy(text_at(example->result, "message"));
    free(entries);
    return text;
}

json_t *summary_of(const struct failure *example, const struct failure *const *members,
                   size_t count) {
    char *text = describe(example, members, count);
    char *clean = text_clean(text, strlen(text));
    char *cut = text_shorten(clean, SUMMARY_LIMIT);
    json_t *summary = json_string(cut);
    free(text);
    free(clean);
    free(cut);
    return summary;
}

#include "refusals.h"

#include "../../runner/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_REASONS = 8,
    REASON_BYTES = 120
};

struct reason {
    char *text;
    size_t programs;
    size_t seed; /* Of the first of them. */
    kotlin_recipe recipe;
};

/* Each number becomes N, as those in names and places differ from program to program. */
static char *generalise(const char *message) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (const char *at = message; *at; at++)
        if (!isdigit((unsigned char)at[0]) || !isdigit((unsigned char)at[1]))
            fputc(isdigit((unsigned char)*at) ? 'N' : *at, out);
    char *whole = buffer_close(&buffer);
    char *text = text_shorten(whole, REASON_BYTES);
    free(whole);
    return text;
}

void refusals_add(kotlin_refusals *self, size_t seed, const kotlin_recipe *recipe,
                  const kotlin_verdict *verdict) {
    bool rejected = verdict->result == RESULT_REJECTED;
    struct strings words = recipe_words(recipe);
    for (size_t i = 0; i < words.count; i++)
        strings_include(rejected ? &self->rejected : &self->accepted, words.items[i]);
    strings_free(&words);
    if (!rejected)
        return;
    char *text = generalise(verdict->symptom);
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->reasons[i].text, text) == 0) {
            self->reasons[i].programs++;
            free(text);
            return;
        }
    }
    self->reasons = grow(self->reasons, self->count, sizeof *self->reasons);
    self->reasons[self->count++] = (struct reason){text, 1, seed, *recipe};
}

static int by_programs(const void *a, const void *b) {
    const struct reason *left = a, *right = b;
    if (left->programs != right->programs)
        return left->programs < right->programs ? 1 : -1;
    return left->seed < right->seed ? -1 : left->seed > right->seed;
}

static void print_never_accepted(const kotlin_refusals *self) {
    struct strings vocabulary = kotlin_vocabulary();
    struct strings never = {0};
    for (size_t i = 0; i < vocabulary.count; i++) {
        const char *word = vocabulary.items[i];
        if (strings_have(&self->rejected, word) && !strings_have(&self->accepted, word))
            strings_include(&never, word);
    }
    char *list = strings_join(&never, ",");
    if (never.count)
        printf("Only in rejected programs: %s\n", list);
    free(list);
    strings_free(&never);
    strings_free(&vocabulary);
}

void refusals_print(kotlin_refusals *self) {
    if (self->count == 0)
        return;
    qsort(self->reasons, self->count, sizeof *self->reasons, by_programs);
    printf("Reasons to reject: %zu\n  programs      seed\n", self->count);
    for (size_t i = 0; i < self->count && i < SHOWN_REASONS; i++) {
        const struct reason *reason = &self->reasons[i];
        char *text = recipe_text(&reason->recipe);
        printf("  %8zu  %8zu  %s\n%22s%s\n", reason->programs, reason->seed, reason->text, "",
               text);
        free(text);
    }
    print_never_accepted(self);
    putchar('\n');
}

void refusals_free(kotlin_refusals *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->reasons[i].text);
    free(self->reasons);
    strings_free(&self->accepted);
    strings_free(&self->rejected);
}

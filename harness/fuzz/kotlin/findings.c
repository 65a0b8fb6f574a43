#include "findings.h"

#include "report.h"

#include <stdlib.h>

/* So many are shrunk together. More would save calls, but shrink one fault many times. */
enum {
    WAVE = 10
};

struct finding {
    kotlin_quarry shrunk; /* Of its verdict only the symptom is kept, as a copy. */
    size_t programs;
};

static int shortest_first(const void *a, const void *b) {
    const kotlin_quarry *left = a, *right = b;
    if (left->recipe.length != right->recipe.length)
        return left->recipe.length < right->recipe.length ? -1 : 1;
    return left->seed < right->seed ? -1 : left->seed > right->seed;
}

/* Counts the program under the finding that explains it, if there is one. */
static bool is_known(kotlin_findings *self, const kotlin_quarry *quarry) {
    for (size_t i = 0; i < self->count; i++) {
        if (shrunk_explains(&self->items[i].shrunk, quarry)) {
            self->items[i].programs++;
            return true;
        }
    }
    return false;
}

static void announce(kotlin_findings *self, const kotlin_quarry *shrunk) {
    self->items = grow(self->items, self->count, sizeof *self->items);
    kotlin_verdict kept = {.symptom = copy(shrunk->verdict.symptom)};
    self->items[self->count++] = (struct finding){{shrunk->seed, shrunk->recipe, kept}, 1};
    printf("Seed %zu %s. Shrunk to:\n\n", shrunk->seed, shrunk->verdict.symptom);
    report_difference(&self->shrinker.judge->compiler, &shrunk->recipe, &shrunk->verdict);
}

void findings_add(kotlin_findings *self, kotlin_quarry *quarries, size_t count) {
    qsort(quarries, count, sizeof *quarries, shortest_first);
    for (size_t next = 0; next < count;) {
        kotlin_quarry wave[WAVE];
        size_t size = 0;
        for (; next < count && size < WAVE; next++)
            if (!is_known(self, &quarries[next]))
                wave[size++] = quarries[next];
        shrink_together(&self->shrinker, wave, size);
        qsort(wave, size, sizeof *wave, shortest_first);
        for (size_t i = 0; i < size; i++)
            if (!is_known(self, &wave[i]))
                announce(self, &wave[i]);
    }
}

static int commonest_first(const void *a, const void *b) {
    const struct finding *left = a, *right = b;
    if (left->programs != right->programs)
        return left->programs < right->programs ? 1 : -1;
    return shortest_first(&left->shrunk, &right->shrunk);
}

void findings_print(kotlin_findings *self) {
    if (self->count == 0)
        return;
    qsort(self->items, self->count, sizeof *self->items, commonest_first);
    printf("Distinct differences: %zu\n  programs      seed\n", self->count);
    for (size_t i = 0; i < self->count; i++) {
        const kotlin_quarry *shrunk = &self->items[i].shrunk;
        char *text = recipe_text(&shrunk->recipe);
        printf("  %8zu  %8zu  %s: %s\n", self->items[i].programs, shrunk->seed,
               shrunk->verdict.symptom, text);
        free(text);
    }
    putchar('\n');
}

void findings_free(kotlin_findings *self) {
    for (size_t i = 0; i < self->count; i++)
        kotlin_verdict_free(&self->items[i].shrunk.verdict);
    free(self->items);
    shrinker_free(&self->shrinker);
}

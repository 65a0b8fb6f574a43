/* A pass takes two calls of the compiler. The first tries each edit by itself. The second tries
 * those that held together: the first two, the first three, and so on. */
#include "shrink.h"

#include "draw.h"

#include <stdlib.h>
#include <string.h>

typedef struct edit {
    size_t step;               /* or RECIPE_LIMIT to change only the type */
    const kotlin_shape *shape; /* or NULL to remove the step */
    const kotlin_type *type;   /* or NULL to keep it */
} edit;

/* The boldest come first, and of two for one place the first wins. */
typedef struct edits {
    edit items[3 * RECIPE_LIMIT + 2];
    size_t count;
} edits;

static edits list_edits(const kotlin_recipe *recipe) {
    edits list = {0};
    for (size_t i = 1; i + 1 < recipe->length; i++)
        list.items[list.count++] = (edit){.step = i};
    for (size_t i = 0; i < recipe->length; i++) {
        kotlin_step step = recipe->steps[i];
        if (step.shape->gives)
            list.items[list.count++] = (edit){i, .type = kotlin_type_named(step.shape->gives)};
        if (step.shape != kotlin_table(step.kind))
            list.items[list.count++] = (edit){i, .shape = kotlin_table(step.kind)};
    }
    if (recipe->type != kotlin_types)
        list.items[list.count++] = (edit){RECIPE_LIMIT, .type = kotlin_types};
    if (kotlin_type_simpler(recipe->type))
        list.items[list.count++] = (edit){RECIPE_LIMIT, .type = kotlin_type_simpler(recipe->type)};
    return list;
}

static kotlin_recipe apply(const kotlin_recipe *recipe, const edit *items, size_t count) {
    kotlin_recipe edited = *recipe;
    while (count-- > 0) {
        if (items[count].step < RECIPE_LIMIT)
            edited.steps[items[count].step].shape = items[count].shape;
        if (items[count].type)
            edited.type = items[count].type;
    }
    edited.length = 0;
    for (size_t i = 0; i < recipe->length; i++)
        if (edited.steps[i].shape)
            edited.steps[edited.length++] = edited.steps[i];
    return edited;
}

static kotlin_verdict *find(const kotlin_shrinker *self, const kotlin_recipe *recipe) {
    for (size_t i = 0; i < self->count; i++)
        if (recipe_equal(&self->recipes[i], recipe))
            return &self->verdicts[i];
    return NULL;
}

static void propose(kotlin_shrinker *self, kotlin_recipe recipe) {
    if (find(self, &recipe) || !kotlin_is_allowed(&recipe, self->left_out))
        return;
    self->recipes = grow(self->recipes, self->count, sizeof *self->recipes);
    self->verdicts = grow(self->verdicts, self->count, sizeof *self->verdicts);
    self->recipes[self->count] = recipe;
    self->verdicts[self->count++] = (kotlin_verdict){0};
}

static void judge_proposals(kotlin_shrinker *self) {
    if (self->judged < self->count)
        judge_programs(self->judge, self->recipes + self->judged, self->count - self->judged,
                       self->verdicts + self->judged, false);
    self->judged = self->count;
}

/* The verdict of the edited program, if it has the quarry's symptom. */
static const kotlin_verdict *holds(const kotlin_shrinker *self, const kotlin_quarry *quarry,
                                   const edit *items, size_t count) {
    kotlin_recipe edited = apply(&quarry->recipe, items, count);
    const kotlin_verdict *verdict = find(self, &edited);
    bool same = verdict && verdict->result == RESULT_DIFFERED &&
                strcmp(verdict->symptom, quarry->verdict.symptom) == 0;
    return same ? verdict : NULL;
}

static edits edits_that_hold(const kotlin_shrinker *self, const kotlin_quarry *quarry) {
    edits all = list_edits(&quarry->recipe);
    edits held = {0};
    for (size_t i = 0; i < all.count; i++)
        if (holds(self, quarry, &all.items[i], 1))
            held.items[held.count++] = all.items[i];
    return held;
}

static bool advance(const kotlin_shrinker *self, kotlin_quarry *quarry) {
    edits held = edits_that_hold(self, quarry);
    for (size_t count = held.count; count > 0; count--) {
        const kotlin_verdict *verdict = holds(self, quarry, held.items, count);
        if (verdict) {
            quarry->recipe = apply(&quarry->recipe, held.items, count);
            quarry->verdict = *verdict;
            return true;
        }
    }
    return false;
}

void shrink_together(kotlin_shrinker *self, kotlin_quarry *quarries, size_t count) {
    for (bool advanced = true; advanced;) {
        for (size_t q = 0; q < count; q++) {
            edits all = list_edits(&quarries[q].recipe);
            for (size_t i = 0; i < all.count; i++)
                propose(self, apply(&quarries[q].recipe, &all.items[i], 1));
        }
        judge_proposals(self);
        for (size_t q = 0; q < count; q++) {
            edits held = edits_that_hold(self, &quarries[q]);
            for (size_t first = 2; first <= held.count; first++)
                propose(self, apply(&quarries[q].recipe, held.items, first));
        }
        judge_proposals(self);
        advanced = false;
        for (size_t q = 0; q < count; q++)
            advanced |= advance(self, &quarries[q]);
    }
}

bool shrunk_explains(const kotlin_quarry *shrunk, const kotlin_quarry *larger) {
    return recipe_has(&larger->recipe, &shrunk->recipe) &&
           strcmp(shrunk->verdict.symptom, larger->verdict.symptom) == 0;
}

void shrinker_free(kotlin_shrinker *self) {
    for (size_t i = 0; i < self->count; i++)
        kotlin_verdict_free(&self->verdicts[i]);
    free(self->verdicts);
    free(self->recipes);
}

/* A program may have a known fault and a new one, with one symptom. So it is run again with the
 * plainest shape in place of each listed one in turn, and must then agree, or fail as listed. */
#include "excuses.h"

#include <stdlib.h>

struct excuse {
    size_t seed;
    const kotlin_listed *listed;
    bool revoked;
};

struct check {
    kotlin_recipe recipe;
    const kotlin_listed *example_of; /* or NULL, if it checks an excuse */
    size_t excuse;
};

static const kotlin_listed *line_covering(const kotlin_excuses *self, const kotlin_recipe *recipe,
                                          const kotlin_verdict *verdict) {
    for (size_t i = 0; i < self->listing.count; i++)
        if (listed_covers(&self->listing.items[i], recipe, verdict))
            return &self->listing.items[i];
    return NULL;
}

static void add_check(kotlin_excuses *self, struct check check) {
    self->checks = grow(self->checks, self->check_count, sizeof *self->checks);
    self->checks[self->check_count++] = check;
}

/* The shape that has gone may have given the type that a later one needs. The plainest shapes are
 * used even if they are left out, as the excuse would else go unchecked. */
static void check_plainer(kotlin_excuses *self, size_t excuse, kotlin_recipe plainer) {
    if (!recipe_fits(&plainer))
        plainer.type = kotlin_types;
    if (recipe_fits(&plainer))
        add_check(self, (struct check){plainer, .excuse = excuse});
}

/* Each check is plainer than the program, so checks of checks come to an end. */
static void check_without(kotlin_excuses *self, size_t excuse, const kotlin_recipe *recipe,
                          const kotlin_recipe *pattern) {
    if (pattern->type != kotlin_types && recipe->type != kotlin_types) {
        kotlin_recipe plainer = *recipe;
        plainer.type = kotlin_types;
        check_plainer(self, excuse, plainer);
    }
    for (size_t p = 0; p < pattern->length; p++) {
        const kotlin_shape *plainest = kotlin_table(pattern->steps[p].kind);
        kotlin_recipe plainer = *recipe;
        for (size_t i = 0; i < plainer.length; i++)
            if (plainer.steps[i].shape == pattern->steps[p].shape)
                plainer.steps[i].shape = plainest;
        if (!recipe_equal(&plainer, recipe))
            check_plainer(self, excuse, plainer);
    }
}

bool excuses_grant(kotlin_excuses *self, const kotlin_quarry *quarry) {
    const kotlin_listed *listed = line_covering(self, &quarry->recipe, &quarry->verdict);
    if (!listed)
        return false;
    self->granted = grow(self->granted, self->count, sizeof *self->granted);
    self->granted[self->count] = (struct excuse){quarry->seed, listed, .revoked = false};
    check_without(self, self->count++, &quarry->recipe, &listed->pattern);
    return true;
}

static void judge_example(kotlin_excuses *self, const kotlin_listed *listed,
                          const kotlin_verdict *verdict) {
    if (listed_covers(listed, &listed->example, verdict))
        return;
    self->wrong_lines++;
    printf("%s:%zu: the program is listed as `%s`, but ", self->listing.path, listed->line,
           listed->manner);
    if (verdict->result == RESULT_AGREED) {
        puts("agrees. Delete the line.\n");
    } else {
        char *manner = listed_manner_of(verdict);
        printf("is now `%s`.\n\n", manner);
        free(manner);
    }
}

/* Takes the verdict, if it revokes the excuse. */
static void judge_excuse(kotlin_excuses *self, const struct check *check, kotlin_verdict *verdict) {
    struct excuse *excuse = &self->granted[check->excuse];
    if (verdict->result == RESULT_AGREED || excuse->revoked)
        return;
    const kotlin_listed *another = line_covering(self, &check->recipe, verdict);
    if (another) {
        check_without(self, check->excuse, &check->recipe, &another->pattern);
        return;
    }
    excuse->revoked = true;
    self->unmasked = grow(self->unmasked, self->unmasked_count, sizeof *self->unmasked);
    self->unmasked[self->unmasked_count++] = (kotlin_quarry){excuse->seed, check->recipe, *verdict};
    *verdict = (kotlin_verdict){0};
}

static void run_checks(kotlin_excuses *self) {
    struct check *checks = self->checks;
    size_t count = self->check_count;
    self->checks = NULL;
    self->check_count = 0;
    kotlin_recipe *recipes = allocate(count, sizeof *recipes);
    kotlin_verdict *verdicts = allocate(count, sizeof *verdicts);
    for (size_t i = 0; i < count; i++)
        recipes[i] = checks[i].recipe;
    judge_programs(self->judge, recipes, count, verdicts, false);
    for (size_t i = 0; i < count; i++) {
        if (checks[i].example_of)
            judge_example(self, checks[i].example_of, &verdicts[i]);
        else
            judge_excuse(self, &checks[i], &verdicts[i]);
        kotlin_verdict_free(&verdicts[i]);
    }
    free(verdicts);
    free(recipes);
    free(checks);
}

void excuses_check(kotlin_excuses *self) {
    for (size_t i = 0; i < self->listing.count; i++) {
        const kotlin_listed *listed = &self->listing.items[i];
        if (!recipe_uses_any(&listed->example, self->left_out))
            add_check(self, (struct check){listed->example, .example_of = listed});
    }
    while (self->check_count)
        run_checks(self);
}

size_t excuses_count(const kotlin_excuses *self) {
    return self->count - self->unmasked_count;
}

void excuses_print(const kotlin_excuses *self) {
    if (excuses_count(self) == 0)
        return;
    printf("Known failures, from %s:\n  programs      line\n", self->listing.path);
    for (size_t i = 0; i < self->listing.count; i++) {
        const kotlin_listed *listed = &self->listing.items[i];
        size_t programs = 0;
        for (size_t e = 0; e < self->count; e++)
            programs += self->granted[e].listed == listed && !self->granted[e].revoked;
        if (programs)
            printf("  %8zu  %8zu  %s\n", programs, listed->line,
                   *listed->reason ? listed->reason : listed->manner);
    }
    putchar('\n');
}

void excuses_free(kotlin_excuses *self) {
    for (size_t i = 0; i < self->unmasked_count; i++)
        kotlin_verdict_free(&self->unmasked[i].verdict);
    free(self->unmasked);
    free(self->granted);
    listing_free(&self->listing);
}

/* Faults sit where two or three features meet, and deep nesting only hides them. So a program is a
 * short chain, whose links are drawn evenly from the tables. */
#include "draw.h"

#include "../random.h"
#include "source.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* What may stand between the point and the start, and in how many programs of a hundred. */
static const struct {
    enum kotlin_kind kind;
    int percent;
} links[] = {{KIND_OPERAND, 45},   {KIND_OPERAND, 10}, {KIND_TAIL, 20},    {KIND_STATEMENT, 45},
             {KIND_BLOCK, 25},     {KIND_CALLEE, 90},  {KIND_OPERAND, 25}, {KIND_TAIL, 8},
             {KIND_STATEMENT, 12}, {KIND_BLOCK, 8},    {KIND_CALLEE, 25}};

/* Most code suspends in a call of another function, and is started as a lambda. */
enum {
    PLAINEST_END_PERCENT = 55
};

static void need_one_of(const char *kind, const struct strings *vocabulary,
                        const struct strings *left_out) {
    for (size_t i = 0; i < vocabulary->count; i++)
        if (strncmp(vocabulary->items[i], kind, strlen(kind)) == 0 &&
            !strings_have(left_out, vocabulary->items[i]))
            return;
    die("--without: a program needs a %s", kind);
}

void kotlin_leave_out(struct strings *left_out, const struct strings *patterns) {
    struct strings vocabulary = kotlin_vocabulary();
    for (size_t p = 0; p < patterns->count; p++) {
        char *glob = format(strchr(patterns->items[p], ':') ? "%s" : "%s:*", patterns->items[p]);
        bool matched = false;
        for (size_t i = 0; i < vocabulary.count; i++) {
            if (fnmatch(glob, vocabulary.items[i], 0) == 0) {
                strings_include(left_out, vocabulary.items[i]);
                matched = true;
            }
        }
        if (!matched)
            die("--without: '%s' names no kind of shape, such as block, and no shape or type, such"
                " as callee:member or type:*value*",
                patterns->items[p]);
        free(glob);
    }
    need_one_of("type", &vocabulary, left_out);
    need_one_of("point", &vocabulary, left_out);
    need_one_of("start", &vocabulary, left_out);
    strings_free(&vocabulary);
}

bool kotlin_is_allowed(const kotlin_recipe *recipe, const struct strings *left_out) {
    if (!recipe_fits(recipe) || recipe_uses_any(recipe, left_out))
        return false;
    bool allowed = true;
    for (enum kotlin_manner manner = MANNER_AT_ONCE; manner <= MANNER_SUSPENDING; manner++) {
        char *text = source_single(recipe, (kotlin_way){manner, .failing = 1});
        allowed &= source_count_lines(text) <= SOURCE_LINE_LIMIT;
        free(text);
    }
    return allowed;
}

static bool is_left_out(char *word, const struct strings *left_out) {
    bool found = strings_have(left_out, word);
    free(word);
    return found;
}

static const kotlin_type *draw_type(uint64_t *state, const struct strings *left_out) {
    const kotlin_type *drawn = NULL;
    int seen = 0;
    for (const kotlin_type *type = kotlin_types; type->name; type++)
        if (!is_left_out(kotlin_type_word(type), left_out) && fuzz_below(state, ++seen) == 0)
            drawn = type;
    return drawn;
}

/* Adds nothing if the whole kind is left out. */
static void draw_step(uint64_t *state, const struct strings *left_out, enum kotlin_kind kind,
                      kotlin_recipe *recipe) {
    bool plainest =
        (kind == KIND_POINT || kind == KIND_START) && fuzz_below(state, 100) < PLAINEST_END_PERCENT;
    int seen = 0;
    for (kotlin_step step = {kind, kotlin_table(kind)}; step.shape->name && !(plainest && seen);
         step.shape++)
        if (!is_left_out(kotlin_step_word(step), left_out) && fuzz_below(state, ++seen) == 0)
            recipe->steps[recipe->length] = step;
    recipe->length += seen > 0;
}

kotlin_recipe kotlin_draw(size_t seed, const struct strings *left_out) {
    uint64_t state = seed;
    const kotlin_type *type = draw_type(&state, left_out);
    for (;;) {
        kotlin_recipe recipe = {.type = type};
        draw_step(&state, left_out, KIND_POINT, &recipe);
        for (size_t i = 0; i < COUNT_OF(links) && recipe.length + 1 < RECIPE_LIMIT; i++)
            if (fuzz_below(&state, 100) < links[i].percent)
                draw_step(&state, left_out, links[i].kind, &recipe);
        draw_step(&state, left_out, KIND_START, &recipe);
        if (kotlin_is_allowed(&recipe, left_out))
            return recipe;
    }
}

#include "recipe.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const kotlin_shape *table;
} kinds[KIND_COUNT] = {
    [KIND_POINT] = {"point", kotlin_points},
    [KIND_OPERAND] = {"operand", kotlin_operands},
    [KIND_STATEMENT] = {"statement", kotlin_statements},
    [KIND_TAIL] = {"tail", kotlin_tails},
    [KIND_BLOCK] = {"block", kotlin_blocks},
    [KIND_CALLEE] = {"callee", kotlin_callees},
    [KIND_START] = {"start", kotlin_starts},
};

static const char type_prefix[] = "type:";

const kotlin_shape *kotlin_table(enum kotlin_kind kind) {
    return kinds[kind].table;
}

const kotlin_type *kotlin_type_named(const char *name) {
    for (const kotlin_type *type = kotlin_types; type->name; type++)
        if (strcmp(type->name, name) == 0)
            return type;
    return NULL;
}

const kotlin_type *kotlin_type_simpler(const kotlin_type *type) {
    return type->simpler ? kotlin_type_named(type->simpler) : NULL;
}

bool kotlin_gives_statements(enum kotlin_kind kind) {
    return kind == KIND_STATEMENT || kind == KIND_TAIL || kind == KIND_BLOCK;
}

char *kotlin_type_word(const kotlin_type *type) {
    return format("%s%s", type_prefix, type->name);
}

char *kotlin_step_word(kotlin_step step) {
    return format("%s:%s", kinds[step.kind].name, step.shape->name);
}

struct strings kotlin_vocabulary(void) {
    struct strings words = {0};
    for (const kotlin_type *type = kotlin_types; type->name; type++)
        strings_take(&words, kotlin_type_word(type));
    for (enum kotlin_kind kind = 0; kind < KIND_COUNT; kind++)
        for (const kotlin_shape *shape = kinds[kind].table; shape->name; shape++)
            strings_take(&words, kotlin_step_word((kotlin_step){kind, shape}));
    return words;
}

struct strings recipe_words(const kotlin_recipe *recipe) {
    struct strings words = {0};
    strings_take(&words, kotlin_type_word(recipe->type));
    for (size_t i = 0; i < recipe->length; i++)
        strings_take(&words, kotlin_step_word(recipe->steps[i]));
    return words;
}

char *recipe_text(const kotlin_recipe *recipe) {
    struct strings words = recipe_words(recipe);
    char *text = strings_join(&words, " ");
    strings_free(&words);
    return text;
}

static kotlin_step parse_step(const char *word, const char *where) {
    for (enum kotlin_kind kind = 0; kind < KIND_COUNT; kind++) {
        size_t length = strlen(kinds[kind].name);
        if (strncmp(word, kinds[kind].name, length) != 0 || word[length] != ':')
            continue;
        for (const kotlin_shape *shape = kinds[kind].table; shape->name; shape++)
            if (strcmp(shape->name, word + length + 1) == 0)
                return (kotlin_step){kind, shape};
    }
    die("%s: '%s' is no shape, such as callee:member", where, word);
}

kotlin_recipe recipe_parse(const char *text, const char *where) {
    static const char blanks[] = " \t\r\n";
    kotlin_recipe recipe = {0};
    char *words = copy(text);
    char *rest = NULL;
    const char *word = strtok_r(words, blanks, &rest);
    if (word && strncmp(word, type_prefix, strlen(type_prefix)) == 0)
        recipe.type = kotlin_type_named(word + strlen(type_prefix));
    if (!recipe.type)
        die("%s: a program starts with a type, such as type:int, not '%s'", where,
            word ? word : "");
    while ((word = strtok_r(NULL, blanks, &rest))) {
        if (recipe.length == RECIPE_LIMIT)
            die("%s: a program has at most %d shapes", where, RECIPE_LIMIT);
        recipe.steps[recipe.length++] = parse_step(word, where);
    }
    if (!recipe_fits(&recipe))
        die("%s: the shapes must lead from a point to a start, and each must fit the last", where);
    free(words);
    return recipe;
}

kotlin_recipe recipe_plainest(void) {
    return (kotlin_recipe){
        kotlin_types, 2, {{KIND_POINT, kotlin_points}, {KIND_START, kotlin_starts}}};
}

static bool has_expression_hole(const char *template) {
    return template && (strstr(template, "%E") || strstr(template, "%P"));
}

bool recipe_fits(const kotlin_recipe *recipe) {
    const kotlin_type *type = recipe->type;
    bool statements = false;
    for (size_t i = 0; i < recipe->length; i++) {
        enum kotlin_kind kind = recipe->steps[i].kind;
        const kotlin_shape *shape = recipe->steps[i].shape;
        if ((kind == KIND_POINT) != (i == 0) || (kind == KIND_START) != (i + 1 == recipe->length))
            return false;
        if (statements && has_expression_hole(shape->text))
            return false;
        if ((shape->needs & ~type->traits) || (shape->unless & type->traits))
            return false;
        statements = kotlin_gives_statements(kind);
        type = shape->gives ? kotlin_type_named(shape->gives) : type;
    }
    return recipe->length > 0;
}

bool recipe_equal(const kotlin_recipe *a, const kotlin_recipe *b) {
    bool equal = a->type == b->type && a->length == b->length;
    for (size_t i = 0; equal && i < a->length; i++)
        equal = a->steps[i].shape == b->steps[i].shape;
    return equal;
}

static bool shrinks_to(const kotlin_type *type, const kotlin_type *simple) {
    while (type && type != simple)
        type = kotlin_type_simpler(type);
    return type || simple == kotlin_types;
}

bool recipe_has(const kotlin_recipe *recipe, const kotlin_recipe *pattern) {
    bool typed = shrinks_to(recipe->type, pattern->type);
    size_t matched = 0;
    for (size_t i = 0; i < recipe->length && matched < pattern->length; i++) {
        kotlin_step step = recipe->steps[i];
        const kotlin_shape *wanted = pattern->steps[matched].shape;
        matched += wanted == step.shape || wanted == kotlin_table(step.kind);
        typed |= step.shape->gives && kotlin_type_named(step.shape->gives) == pattern->type;
    }
    return typed && matched == pattern->length;
}

bool recipe_uses_any(const kotlin_recipe *recipe, const struct strings *words) {
    struct strings own = recipe_words(recipe);
    bool uses = false;
    for (size_t i = 0; i < own.count; i++)
        uses |= strings_have(words, own.items[i]);
    strings_free(&own);
    return uses;
}

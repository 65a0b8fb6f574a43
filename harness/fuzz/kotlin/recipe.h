/* A generated program, as the names of its type and its shapes. */
#ifndef KCTS_FUZZ_KOTLIN_RECIPE_H
#define KCTS_FUZZ_KOTLIN_RECIPE_H

#include "../../runner/base/util.h"
#include "shapes.h"

enum {
    RECIPE_LIMIT = 8
};

typedef struct kotlin_step {
    enum kotlin_kind kind;
    const kotlin_shape *shape;
} kotlin_step;

/* The steps go outwards: the first is a point, and the last a start. */
typedef struct kotlin_recipe {
    const kotlin_type *type;
    size_t length;
    kotlin_step steps[RECIPE_LIMIT];
} kotlin_recipe;

const kotlin_shape *kotlin_table(enum kotlin_kind kind);
/* NULL if there is none. */
const kotlin_type *kotlin_type_named(const char *name);
/* What shrinking tries in its place, or NULL. */
const kotlin_type *kotlin_type_simpler(const kotlin_type *type);
bool kotlin_gives_statements(enum kotlin_kind kind);

/* Words such as `type:long` and `callee:member`, which the caller frees. */
char *kotlin_type_word(const kotlin_type *type);
char *kotlin_step_word(kotlin_step step);
/* Those of every type and shape. */
struct strings kotlin_vocabulary(void);
struct strings recipe_words(const kotlin_recipe *recipe);
/* The words, with spaces between them. The caller frees it. */
char *recipe_text(const kotlin_recipe *recipe);
/* Reads that text, or dies with a message that starts with `where`. */
kotlin_recipe recipe_parse(const char *text, const char *where);

/* The plainest type, point and start, and nothing between. */
kotlin_recipe recipe_plainest(void);
/* Whether each shape takes the sort of code, and the type, that those before it give. */
bool recipe_fits(const kotlin_recipe *recipe);
bool recipe_equal(const kotlin_recipe *a, const kotlin_recipe *b);
/* Whether it has the pattern's shapes, in their order, and its type or one that shrinks to that.
 * In the pattern, the plainest of a kind stands for any of that kind. */
bool recipe_has(const kotlin_recipe *recipe, const kotlin_recipe *pattern);
bool recipe_uses_any(const kotlin_recipe *recipe, const struct strings *words);

#endif

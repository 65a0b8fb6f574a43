/* The program of a seed. */
#ifndef KCTS_FUZZ_KOTLIN_DRAW_H
#define KCTS_FUZZ_KOTLIN_DRAW_H

#include "recipe.h"

/* Adds the words that --without names: a kind, a word, or a glob. Dies on one that matches none,
 * and if no type, point or start is left. */
void kotlin_leave_out(struct strings *left_out, const struct strings *patterns);

/* Whether it fits, uses nothing that is left out, and is short enough for a report in any way. */
bool kotlin_is_allowed(const kotlin_recipe *recipe, const struct strings *left_out);

kotlin_recipe kotlin_draw(size_t seed, const struct strings *left_out);

#endif

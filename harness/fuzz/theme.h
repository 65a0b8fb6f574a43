/* What one program is about, and so how often the generator picks each operation. */
#ifndef FUZZ_THEME_H
#define FUZZ_THEME_H

#include "menu.h"

typedef struct fuzz_theme {
    bool is_core;   /* it has no other family */
    bool has_flows; /* cold ones */
    int weights[FUZZ_CODE_COUNT];
} fuzz_theme;

/* Where the next operation is to stand. */
typedef struct fuzz_gap {
    unsigned place;
    unsigned made; /* by the operations before it */
    int position, length;
} fuzz_gap;

fuzz_theme fuzz_pick_theme(uint64_t *state, const fuzz_menu *menu);
/* Fills `weights` for the gap, and returns their sum. That is 0 only in a select. */
int fuzz_weigh(const fuzz_theme *theme, const fuzz_gap *gap, int weights[FUZZ_CODE_COUNT]);

#endif

/*
 * What a run's programs may be made of. A word is an operation, such as `suspend`, or one value of
 * one of its arguments, such as `suspend:safe`.
 */
#ifndef FUZZ_MENU_H
#define FUZZ_MENU_H

#include "program.h"

/* The words that are left out. Zeroed, it has them all. */
typedef struct fuzz_menu {
    bool operations[FUZZ_CODE_COUNT];
    unsigned choices[FUZZ_CODE_COUNT][FUZZ_MAX_ARGUMENTS]; /* a bit for each */
} fuzz_menu;

/* Returns false if there is no such word. An operation goes with an argument's last value. */
bool fuzz_leave_out(fuzz_menu *menu, const char *word);
/* Leaves out what needs a capability or an entry. Returns the words that went, each after a space.
 */
fuzz_text fuzz_do_without(fuzz_menu *menu, const char *need);
/* An operation that needs no other before it, or FUZZ_CODE_COUNT if none is left. */
fuzz_code fuzz_opening(const fuzz_menu *menu);

#endif

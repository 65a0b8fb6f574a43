/* Makes random programs, and simpler ones from a given one. */
#ifndef FUZZ_GENERATE_H
#define FUZZ_GENERATE_H

#include "menu.h"

/* A seed and a menu always give the same program. The menu must have an opening. */
fuzz_program fuzz_generate(uint64_t seed, const fuzz_menu *menu);

enum {
    FUZZ_MAX_REDUCTIONS = FUZZ_MAX_OPERATIONS * (3 + FUZZ_MAX_ARGUMENTS)
};
/* Fills `simpler` with valid programs one step simpler, shortest first. Returns how many. */
size_t fuzz_reduce(const fuzz_program *program, const fuzz_menu *menu,
                   fuzz_program simpler[FUZZ_MAX_REDUCTIONS]);

#endif

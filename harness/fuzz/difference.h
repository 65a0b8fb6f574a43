/* How the two sides of a trial differ. */
#ifndef FUZZ_DIFFERENCE_H
#define FUZZ_DIFFERENCE_H

#include "trial.h"

/* The side that called an entry which its adapter lacks, or FUZZ_SIDES. */
enum fuzz_side fuzz_lacking(const fuzz_trial *trial);

/*
 * One line on the first difference, without what varies from program to program: two differences
 * with the same line count as one. A leak counts only where the logs are equal. NULL if the sides
 * agree and neither leaks, or one lacks an entry. The caller frees it.
 */
char *fuzz_difference(const fuzz_pair *pair, const fuzz_trial *trial);

/* Prints the program, both logs, any other output, and the command that runs it again. */
void fuzz_print_trial(const fuzz_pair *pair, const fuzz_program *program, const fuzz_trial *trial);

#endif

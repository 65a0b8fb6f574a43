/* What `kcts run` prints for people. */
#ifndef KCTS_RUNNER_TERMINAL_H
#define KCTS_RUNNER_TERMINAL_H

#include "../judging/run.h"

/* Zero it. The scheduler keeps the first three fields. */
struct progress {
    size_t round;        /* Of --repeat, from 1. */
    size_t in_flight;    /* Cases that have ended in a process that still runs. */
    const char *current; /* The id of a running case, or null. */
    size_t printed;
    double drawn;
};

/* On a terminal, redraws one line. Elsewhere, prints a line for each case that is settled. */
void terminal_progress(const struct run *run, struct progress *progress);
void terminal_progress_end(const struct run *run, struct progress *progress);

void print_failures(FILE *out, const struct style *style, const struct run *run);
/* Its last line is "N passed, N failed, N skipped". */
/* Explains the one self-test to blame, if any failed. `print_failures` ends with it. */
void print_self_test(FILE *out, const struct style *style, const struct run *run);
void print_summary(FILE *out, const struct style *style, const struct run *run);

#endif

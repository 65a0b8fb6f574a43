/* The failure message. */
#ifndef KCTS_RUNNER_EXPLAIN_H
#define KCTS_RUNNER_EXPLAIN_H

#include "../judging/run.h"

/* What went wrong, in a line that the caller frees. Null for a pass and for a plain skip. */
char *explain_briefly(const struct run *run, const struct result *result);
/* The whole message, without a heading, for a result that has a brief one. */
void explain(FILE *out, const struct style *style, const struct run *run,
             const struct result *result);

void print_requirement(FILE *out, const struct style *style, const struct requirement *requirement);
/* Where the machine and the twin are. */
void print_sources(FILE *out, const struct test_case *test);
/* The command that runs the case again: only this sequence of a sweep, and under this schedule, if
 * they are not null. */
void print_command(FILE *out, const char *heading, const struct run *run,
                   const struct result *result, const char *sequence, const char *schedule);
/* How often a race gave each log. */
void print_tally(FILE *out, const struct test_case *test, const struct tally *tally);

#endif

/* The self-tests of the twins' support code. Where that is compiled wrong, a case fails whatever
 * its requirements say, so then none is accused. */
#ifndef KCTS_RUNNER_SELF_TESTS_H
#define KCTS_RUNNER_SELF_TESTS_H

#include "run.h"

/* Whether a case of the run that is not ruled out rests on the support that this one tests. */
bool run_needs_self_test(const struct run *run, const struct test_case *test);
/* The result moves when another is added. */
struct result *run_add_self_test(struct run *run, const struct test_case *test);
/* The first that went wrong as it ran, or else the first that was rejected, or else null. */
const struct result *run_failed_self_test(const struct run *run);
/* Takes back the case's failure if the support may be to blame. A rejection blames nobody. */
void run_withhold(const struct run *run, struct result *result);
/* Abandons the run if a self-test has failed. */
void run_stop_for_self_test(struct run *run);

#endif

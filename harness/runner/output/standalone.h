/* Twins that need no kcts to be judged: box() tests, and programs with their expected output. */
#ifndef KCTS_RUNNER_STANDALONE_H
#define KCTS_RUNNER_STANDALONE_H

#include "../judging/catalog.h"

/* Why comparing the events of this self-contained twin with one list would be unsound, or null. */
const char *standalone_obstacle(const struct test_case *test, const char *twin, bool box);

/* These take the self-contained twin. The caller frees what all three return. */
char *standalone_box(const struct test_case *test, char *twin, const char *function);
char *standalone_program(const struct test_case *test, char *twin);
char *standalone_output(const struct test_case *test);

#endif

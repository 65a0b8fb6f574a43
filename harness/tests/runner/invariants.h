/* What must hold of the runner's parsers on any input. The fuzzer and the seeded tests share it.
 * A broken invariant aborts. */
#ifndef KCTS_TESTS_INVARIANTS_H
#define KCTS_TESTS_INVARIANTS_H

#include "judging/known.h"
#include "judging/session.h"

/* The cases a/one, a/two and the race b/race. */
const struct catalog *sample_catalog(void);

/* Asks for all sample cases, and feeds the bytes in pieces of at most `piece`. */
void sample_session(struct session *session, const char *bytes, size_t size, size_t piece);

/* Returns how many cases passed. */
size_t check_output(const char *bytes, size_t size);
/* Hears the bytes as the words of a small sweep, and returns whether it passes. */
bool check_sweep(const char *bytes, size_t size);
/* Returns whether the bytes are a known-failures file. */
bool check_known_file(const char *bytes, size_t size);
void check_alignment(const struct log *expected, const struct log *actual);

#endif

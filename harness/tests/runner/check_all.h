#ifndef KCTS_TESTS_CHECK_ALL_H
#define KCTS_TESTS_CHECK_ALL_H

#include <check.h>
#include <stddef.h>
#include <stdint.h>

TCase *text_tests(void);
TCase *log_tests(void);
TCase *parser_tests(void);

/* The next number below the bound from a seeded sequence, the same on every machine. */
size_t random_below(uint64_t *state, size_t bound);

#endif

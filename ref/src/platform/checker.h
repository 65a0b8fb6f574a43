/* The tools that may be watching the process: memory checkers and debuggers. */
#ifndef KONT__CHECKER_H
#define KONT__CHECKER_H

#include <stdbool.h>
#include <stdint.h>

/* Whether the program runs under AddressSanitizer, LeakSanitizer or Valgrind's Memcheck. */
bool kont__has_memory_checker(void);

/* Reads a byte in a way that AddressSanitizer sees, although it has not instrumented this code. */
void kont__show_to_checker(const void *address);

/* Turns the `address` of a function into what addr2line wants: an offset in the file returned. */
const char *kont__file_of_code(uintptr_t *address);

#endif

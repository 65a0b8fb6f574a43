/* What the library asks of the process as a whole. */
#ifndef KONT__PROCESS_H
#define KONT__PROCESS_H

#include <stddef.h>

/* Marks a function that runs as the library is loaded, before any constructor of the user's. */
#define KONT__AT_LOAD __attribute__((constructor(101)))

/* Writes "libkont: SUBJECT: TEXT" to stderr. */
void kont__print_error(const char *subject, const char *text);

/* Names a caller's mistake, and aborts. */
__attribute__((cold)) _Noreturn void kont__stop(const char *function, const char *mistake);

/* Has malloc give its free memory back to the system. */
void kont__trim_heap(void);

/* How many threads can run at once: the processors that this thread may use, within the quota of
 * the container whose control groups are in the folder `cgroups`. */
unsigned kont__processors(const char *cgroups);

/* A number from a generator of this thread's. It need only be even-handed, not hard to guess. */
unsigned kont__random(void);

#define KONT__CGROUPS "/sys/fs/cgroup"

#endif

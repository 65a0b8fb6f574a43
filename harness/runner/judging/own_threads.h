/* --threads: a platform's own support for threads, in place of the JVM's. */
#ifndef KCTS_RUNNER_OWN_THREADS_H
#define KCTS_RUNNER_OWN_THREADS_H

#include "../base/util.h"

/* Zeroed, there is none. */
struct own_threads {
    const char *path;
    char *text;                          /* The whole file, with LF line ends. */
    struct strings annotations, imports; /* Its lines that start with @file: and with import. */
    char *body;                          /* Its other lines, but for its package. */
};

/* Dies if the file cannot be read, or is no support code. */
void own_threads_load(struct own_threads *threads, const char *path);
/* Takes a self-contained twin, and returns it with these threads, if it has any at all. */
char *own_threads_insert(const struct own_threads *threads, char *twin);
void own_threads_free(struct own_threads *threads);

#endif

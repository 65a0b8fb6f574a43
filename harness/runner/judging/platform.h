/* What the user says that a Kotlin platform can do, where no hello can say it yet. */
#ifndef KCTS_RUNNER_PLATFORM_H
#define KCTS_RUNNER_PLATFORM_H

#include "catalog.h"
#include "own_threads.h"

struct platform {
    struct strings named; /* From --capabilities. Empty means all that a twin can need. */
    bool no_threads;
    struct own_threads threads;
    const char *name, *version; /* For the hello, or null. */
};

/* Adds the comma-separated argument of --capabilities. Dies if it names nothing. */
void platform_name(struct platform *platform, const char *list);

/* The capabilities, which the caller frees. Dies on a name that is none of a twin's.
 * `threads` is among them unless it was denied outright: without it the twins log every event as
 * the main thread's, so leaving it out by oversight would hide a wrong thread. */
struct strings platform_capabilities(const struct platform *platform,
                                     const struct catalog *catalog);

/* Where the self-contained twin of a case lies under the runner's home. The caller frees it. */
char *platform_twin(const struct platform *platform, const char *id);
/* Its text, with the platform's own threads and name. The caller frees it. */
char *platform_twin_text(const struct platform *platform, const char *id);

void platform_free(struct platform *platform);

#endif

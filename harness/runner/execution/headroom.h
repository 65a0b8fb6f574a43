/* Whether the machine's limits leave an implementation room for its threads. */
#ifndef KCTS_RUNNER_HEADROOM_H
#define KCTS_RUNNER_HEADROOM_H

#include <stddef.h>

enum {
    THREADS_A_PROCESS = 160 /* A pool of 70 beside the idle threads of IO, on a JVM too. */
};

/* How many threads can be alive at once, up to the number wanted. It starts them to find out, as
 * the limit may be a user's, a container's or one of memory. */
size_t headroom_threads(size_t wanted);

#endif

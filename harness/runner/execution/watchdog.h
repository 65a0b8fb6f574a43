/* A process that kills the children's groups if this program dies with no chance to do so. */
#ifndef KCTS_RUNNER_WATCHDOG_H
#define KCTS_RUNNER_WATCHDOG_H

#include <stddef.h>
#include <sys/types.h>

/* Starts it. Returns `count` slots that it shares, each for the id of a process group or 0.
 * Null, with errno set, if it cannot start. */
volatile pid_t *watchdog_start(size_t count);

#endif

/* How the machine's scheduler has treated the threads of a process group. */
#ifndef KCTS_RUNNER_USAGE_H
#define KCTS_RUNNER_USAGE_H

#include <sys/types.h>

/* In seconds, summed over the threads that are alive. Zero where the kernel does not count. */
struct usage {
    double when; /* As from `now`. */
    double running;
    double waiting; /* Ready to run, and given no core. */
};

struct usage usage_of(pid_t group);

#endif

/* Turns the frames that backtrace_symbols_fd prints into functions, files and lines. */
#ifndef KCTS_RUNNER_SYMBOLS_H
#define KCTS_RUNNER_SYMBOLS_H

#include "../judging/run.h"

/* Rewrites the stacks of the cases that went wrong, with one call of addr2line a module, and drops
 * those of the others. A frame in any other form, such as a JVM's, stays as it is. */
void run_resolve_stacks(struct run *run);

#endif

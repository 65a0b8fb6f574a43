/* Tells a failure of the machine from one of the program that ran on it. */
#ifndef KCTS_RUNNER_MACHINE_H
#define KCTS_RUNNER_MACHINE_H

#include "../base/text.h"
#include "process.h"

/* Of a process that has ended: null, unless it was killed from outside or met a full disk. Then it
 * is a phrase that says so, which the caller frees. `compiling` means that no case had begun, so
 * that a want of memory or of processes is not the runtime's doing either. */
char *machine_failure(const struct process *process, const struct excerpt *output, bool compiling);

#endif

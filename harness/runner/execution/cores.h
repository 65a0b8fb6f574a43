/*
 * The bridge and its driver take turns, so they need one core between them. On two, each message
 * has to wake an idle core, and a run takes four times as long.
 */
#ifndef KCTS_RUNNER_CORES_H
#define KCTS_RUNNER_CORES_H

#include "batch.h"

/* Until the second, a new process is kept to the core that the fewest of these batches have.
 * Returns that core. */
size_t cores_choose_one(const struct batch *running);
void cores_restore(void);

#endif

/* kcts run --update-known-failures */
#ifndef KCTS_RUNNER_RUN_UPDATE_H
#define KCTS_RUNNER_RUN_UPDATE_H

#include "../judging/run.h"

/* Rewrites the file, and has the run judged by it. Returns false if it could not be written. */
bool run_update_known(struct run *run);

#endif

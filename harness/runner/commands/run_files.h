/* The files of --json and --junit. Once a run has begun, neither tells of an earlier one. */
#ifndef KCTS_RUNNER_RUN_FILES_H
#define KCTS_RUNNER_RUN_FILES_H

#include "../judging/run.h"

/* Dies if they cannot be written, or would replace each other or what the run reads. */
void run_files_check(const struct run *run);
/* Marks older files as incomplete, and has `die` write the results so far, with its message. */
void run_files_claim(struct run *run);
/* Returns whether both were written. */
bool run_files_write(const struct run *run);

#endif

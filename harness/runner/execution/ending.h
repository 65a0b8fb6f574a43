/* What the end of a batch's process means for its cases. */
#ifndef KCTS_RUNNER_ENDING_H
#define KCTS_RUNNER_ENDING_H

#include "batch.h"

/* Stops the run if the machine ended the process, which then says nothing of its cases. */
bool ending_blames_the_machine(const struct batch *batch);
/* A leak report, or any other check at exit, needs a process that gets there. If this one ended
 * inside a case, queues its earlier cases again. Call it before `ending_judge`. */
void ending_queue_exit_check(const struct batch *batch);
/* Finds whom to blame for the way that the process ended. */
void ending_judge(struct batch *batch);

#endif

/* What a compiler's failure means. */
#ifndef KCTS_RUNNER_REFUSAL_H
#define KCTS_RUNNER_REFUSAL_H

#include "../base/text.h"
#include "process.h"

/* Whether sh could not find or execute a command, so that no compiler had its say. */
bool refusal_is_the_shells(const struct process *process);

/* One line: the first error in the output, without the file's name and the place in it; or else how
 * the process ended. The caller frees it. */
char *refusal_reason(const struct process *process, const struct excerpt *output);

#endif

/* Shows a triage to people. */
#ifndef KCTS_RUNNER_CAUSES_H
#define KCTS_RUNNER_CAUSES_H

#include "../base/text.h"
#include "../triage/triage.h"

/* The causes and what is missing, as one list of work, in the order of the cases that each holds
 * up. It prints at most `limit` of them. */
void print_causes(FILE *out, const struct style *style, const json_t *report,
                  const struct catalog *catalog, size_t limit);

#endif

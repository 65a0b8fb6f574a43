/* Shows a triage to people. */
#ifndef KCTS_RUNNER_CAUSES_H
#define KCTS_RUNNER_CAUSES_H

#include "../base/text.h"
#include "../triage/triage.h"

/* The causes, what was rejected and what is missing: first those that fail the run, and then the
 * others. It prints at most `limit` causes. */
void print_causes(FILE *out, const struct style *style, const json_t *report,
                  const struct catalog *catalog, size_t limit);

#endif

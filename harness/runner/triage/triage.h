/* From the failures of a run to their causes: see docs/triage.md. */
#ifndef KCTS_RUNNER_TRIAGE_H
#define KCTS_RUNNER_TRIAGE_H

#include "../judging/catalog.h"

#include <jansson.h>

enum {
    LARGE_CAUSE = 10 /* cases: it may well hide another fault, and is listed by its size */
};

/* A new reference to what `kcts triage --json` writes. Its summaries are clean text. */
json_t *triage(const json_t *results, const struct catalog *catalog);

#endif

/* Reads the results files of any release: see docs/results.md. */
#ifndef KCTS_RUNNER_RESULTS_FILE_H
#define KCTS_RUNNER_RESULTS_FILE_H

#include "../base/util.h"

#include <jansson.h>

enum {
    RESULTS_FORMAT = 1,
    RESULTS_SIZE_LIMIT = 256 << 20
};

/* A new reference, in which the keys of release 1.0 have their types, and no case stands twice.
 * Later keys may be absent, and any string may need text_clean. Otherwise it dies with the cause.
 */
json_t *results_load(const char *path);

/* A new array of the strings, which must be UTF-8. */
json_t *of_strings(const struct strings *list);

#endif

/* Shows event logs to people. */
#ifndef KCTS_RUNNER_COMPARE_H
#define KCTS_RUNNER_COMPARE_H

#include "../base/text.h"
#include "../judging/log.h"

/* One event a line, in columns, each line after the prefix. */
void print_log(FILE *out, const char *prefix, const struct log *log);

/* The logs aligned, with the first difference marked: side by side if they are narrow enough.
 * If `cut_short`, expected events after the last actual one are shown as not reached. */
void print_comparison(FILE *out, const struct style *style, const struct log *expected,
                      const struct log *actual, bool cut_short);

/* A sentence on the first difference, which the caller frees; null if the logs are equal. */
char *describe_difference(const struct log *expected, const struct log *actual);

#endif

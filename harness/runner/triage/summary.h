/* Puts a symptom into words. */
#ifndef KCTS_RUNNER_SUMMARY_H
#define KCTS_RUNNER_SUMMARY_H

#include "failure.h"

/* A new string: one clean line on the example, which speaks for the members with its mark too. */
json_t *summary_of(const struct failure *example, const struct failure *const *members,
                   size_t count);

#endif

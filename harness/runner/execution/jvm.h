/* --jvm: the class path that puts the user's jars together with the kit's. See docs/jvm.md. */
#ifndef KCTS_RUNNER_JVM_H
#define KCTS_RUNNER_JVM_H

#include "../judging/options.h"

/* Fills in `implementation->jvm`. Dies at whatever would make `java` pass over the user's jars. */
void jvm_prepare(struct implementation *implementation);

/* Adds the words that come between the user's command and the ids of cases. */
void jvm_add_arguments(struct strings *argv, const struct implementation *implementation);

#endif

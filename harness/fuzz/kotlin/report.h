/* Shows a difference as a program of its own, which is compiled and run to be sure of it. */
#ifndef KCTS_FUZZ_KOTLIN_REPORT_H
#define KCTS_FUZZ_KOTLIN_REPORT_H

#include "transcript.h"

void report_difference(const kotlin_compiler *compiler, const kotlin_recipe *recipe,
                       const kotlin_verdict *verdict);
void report_source(const kotlin_recipe *recipe, kotlin_way way);

#endif

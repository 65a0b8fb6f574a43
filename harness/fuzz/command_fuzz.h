/* kcts fuzz */
#ifndef KCTS_FUZZ_COMMAND_FUZZ_H
#define KCTS_FUZZ_COMMAND_FUZZ_H

#include "../runner/base/util.h"

enum status command_fuzz(int argc, char **argv);

#endif

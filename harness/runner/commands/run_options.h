/* The command line of `kcts run`. */
#ifndef KCTS_RUNNER_RUN_OPTIONS_H
#define KCTS_RUNNER_RUN_OPTIONS_H

#include "../judging/options.h"

/* Dies on bad usage, and exits after --help. */
void options_parse(struct options *options, int argc, char **argv);
void options_free(struct options *options);

#endif

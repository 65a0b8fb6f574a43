/* The command line of `kcts run`. */
#ifndef KCTS_RUNNER_OPTIONS_H
#define KCTS_RUNNER_OPTIONS_H

#include "catalog.h"
#include "implementation.h"

struct options {
    struct selection selection;
    struct implementation implementation;
    struct strings required; /* Capabilities, or "all". */
    const char *known_failures, *json, *junit;
    size_t jobs, repeat;
    double timeout;
    bool timeout_given, strict, update_known_failures, fail_fast, isolate, tap, quiet, verbose;
};

/* Dies on bad usage, and exits after --help. */
void options_parse(struct options *options, int argc, char **argv);
void options_free(struct options *options);

#endif

/* Reading a command line. */
#ifndef KCTS_RUNNER_ARGUMENTS_H
#define KCTS_RUNNER_ARGUMENTS_H

#include "util.h"

#include <getopt.h>

/* The next long option's `val`, or -1, leaving `optarg` and `optind` as getopt_long does.
 * Dies on bad usage. For the value 'h', prints the help and exits. */
int next_option(int argc, char **argv, const struct option *table, const char *help);
/* Dies unless the option's argument is a whole number from 1 to the limit. */
size_t parse_count(const char *option, const char *text, size_t limit);
/* Dies unless the argument can stand in a hello, and in a string of Kotlin, as it is. */
const char *parse_word(const char *option, const char *text);
/* Adds the comma-separated items to the list. Dies if there are none. */
void parse_list(const char *option, const char *text, struct strings *list);

#endif

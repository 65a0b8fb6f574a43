/* The commands. Each has a file, and a row in the table in main.c. */
#ifndef KCTS_RUNNER_COMMAND_H
#define KCTS_RUNNER_COMMAND_H

#include "util.h"

#include <getopt.h>

/* Each is given its own name as argv[0], and returns the exit status. */
enum status command_run(int argc, char **argv);
enum status command_list(int argc, char **argv);
enum status command_show(int argc, char **argv);
enum status command_report(int argc, char **argv);
enum status command_fuzz(int argc, char **argv);
enum status command_export(int argc, char **argv);

/* The next long option's `val`, or -1, leaving `optarg` and `optind` as getopt_long does.
 * Dies on bad usage. For the value 'h', prints the help and exits. */
int next_option(int argc, char **argv, const struct option *table, const char *help);
/* Dies unless the option's argument is a whole number from 1 to the limit. */
size_t parse_count(const char *option, const char *text, size_t limit);
/* Adds the comma-separated items to the list. Dies if there are none. */
void parse_list(const char *option, const char *text, struct strings *list);

#endif

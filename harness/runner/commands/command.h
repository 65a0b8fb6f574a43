/* The commands. Each has a file, and a row in the table in main.c. */
#ifndef KCTS_RUNNER_COMMAND_H
#define KCTS_RUNNER_COMMAND_H

#include "../base/arguments.h"

/* Each is given its own name as argv[0], and returns the exit status. */
enum status command_run(int argc, char **argv);
enum status command_list(int argc, char **argv);
enum status command_show(int argc, char **argv);
enum status command_triage(int argc, char **argv);
enum status command_merge(int argc, char **argv);
enum status command_report(int argc, char **argv);
enum status command_export(int argc, char **argv);

#endif

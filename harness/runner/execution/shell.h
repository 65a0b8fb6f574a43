/* Reading a user's sh command just far enough to know what is quoted. */
#ifndef KCTS_RUNNER_SHELL_H
#define KCTS_RUNNER_SHELL_H

#include "../base/util.h"

/* Prints the command with the shell's first argument in place of each {}, as one word, in quotes
 * or out of them. So a path is never part of the script. */
void shell_print_with_argument(FILE *out, const char *command);

/* The arguments that run the command on a file: {} is its path, and $KCTS_OUT the folder. `wrap` is
 * null, or words to put before the command. */
struct strings shell_file_command(const char *wrap, const char *command, const char *file,
                                  const char *folder);

/* Whether it is a list or a pipeline, so that words put before it would reach only its start. */
bool shell_is_compound(const char *command);

#endif

/* The implementation under test, and the command lines that start it. */
#ifndef KCTS_RUNNER_IMPLEMENTATION_H
#define KCTS_RUNNER_IMPLEMENTATION_H

#include "../judging/options.h"
#include "../judging/protocol.h"

/* The command that runs these cases. It is not for MODE_EACH or MODE_LOG. */
struct strings implementation_command(const struct implementation *implementation,
                                      const struct strings *ids);

/* What MODE_EACH gives the commands of one case. Zeroed, it is not made yet. */
struct workplace {
    char *file;    /* For {}. */
    char *output;  /* For $KCTS_OUT. */
    char *sources; /* The folder of `file`, if that had to be written. */
};

/* The command that compiles the case, or the one that runs it. Makes the workplace if need be. */
struct strings implementation_file_command(const struct implementation *implementation,
                                           const char *id, bool compile,
                                           struct workplace *workplace);
void workplace_remove(struct workplace *workplace);

/* Dies unless the file that MODE_EACH hands out for this case can be read. */
void implementation_check_twin(const struct implementation *implementation, const char *id);

/* Runs it with no cases, to hear its hello. Dies with the cause if that fails. */
void implementation_greet(const struct implementation *implementation, double timeout,
                          const struct strings *known_capabilities, struct hello *hello);

/* Dies, naming the implementation, the cause and what it printed. */
_Noreturn void implementation_refuse(const struct implementation *implementation, const char *cause,
                                     const char *output);

#endif

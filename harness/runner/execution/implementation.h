/* The implementation under test, and the command lines that start it. */
#ifndef KCTS_RUNNER_IMPLEMENTATION_H
#define KCTS_RUNNER_IMPLEMENTATION_H

#include "../judging/options.h"
#include "../judging/protocol.h"

/* The command that runs these cases: exactly one with MODE_EACH. MODE_LOG has no command. */
struct strings implementation_command(const struct implementation *implementation,
                                      const struct strings *ids);

/* Dies unless the file that MODE_EACH hands out for this case can be read. */
void implementation_check_twin(const struct implementation *implementation, const char *id);

/* Runs it with no cases, to hear its hello. Dies with the cause if that fails. */
void implementation_greet(const struct implementation *implementation, double timeout,
                          const struct strings *known_capabilities, struct hello *hello);

/* Dies, naming the implementation, the cause and what it printed. */
_Noreturn void implementation_refuse(const struct implementation *implementation, const char *cause,
                                     const char *output);

#endif

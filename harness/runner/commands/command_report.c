/* kcts report: hands over to the Python package in the runner's home. */
#include "../judging/catalog.h"
#include "command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The system's Python sees the system's packages, and need not be the first on PATH. */
static const char *python(void) {
    const char *chosen = getenv("PYTHON");
    return chosen ? chosen : access("/usr/bin/python3", X_OK) == 0 ? "/usr/bin/python3" : "python3";
}

enum status command_report(int argc, char **argv) {
    setenv("PYTHONPATH", home_path("source"), 1);
    setenv("KCTS_HOME", home_path("."), 1);
    /* Without -P, a folder named reports where the user stands would be taken for ours. */
    const char *start[] = {python(), "-B", "-P", "-m", "reports"};
    char **command = allocate(COUNT_OF(start) + (size_t)argc, sizeof *command);
    memcpy(command, start, sizeof start);
    memcpy(command + COUNT_OF(start), argv + 1, (size_t)(argc - 1) * sizeof *command);
    execvp(command[0], command);
    die("cannot start %s, which builds the site: %s", command[0], strerror(errno));
}

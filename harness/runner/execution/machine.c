#include "machine.h"

#include "scratch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* No fault in a program raises these. They come from the kernel's limits, or from a person. */
static const int outside_signals[] = {SIGKILL, SIGTERM, SIGHUP, SIGINT, SIGXCPU, SIGXFSZ};

/* As the C and C++ libraries, the shells, gcc, Rust, Python, the JVM and Node word it, in any case.
 */
static const struct {
    const char *words, *meaning;
    bool only_compiling;
} complaints[] = {
    {"No space left on device", "met a full disk", false},
    {"Disk quota exceeded", "met a full disk", false},
    {"File too large", "met the limit on the size of a file", false},
    {"Cannot allocate memory", "ran out of memory", true},
    {"Read-only file system", "could not write to its disk", true},
    {"Input/output error", "could not use its disk", true},
    {"std::bad_alloc", "ran out of memory", true},
    {"memory allocation of", "ran out of memory", true},
    {"MemoryError", "ran out of memory", true},
    {"insufficient memory for the Java Runtime", "ran out of memory", true},
    {"Could not reserve enough space", "ran out of memory", true},
    {"out of memory", "ran out of memory", true},
    {"Too many open files", "met the limit on open files", true},
    {"Cannot fork", "met the limit on processes", true},
    {"Resource temporarily unavailable", "met the limit on processes", true},
    {"\nKilled\n", "had a child killed from outside", true},
    {" Killed  ", "had a child killed from outside", true},
    {"Killed signal terminated program", "had a child killed from outside", true},
    {"SIGKILL", "had a child killed from outside", true},
};

/* A wrapper in Python passes a child's signal on as a negative status. */
static bool was_killed(const struct process *process) {
    for (size_t i = 0; i < COUNT_OF(outside_signals); i++)
        if (process_signal(process) == outside_signals[i])
            return true;
    return WIFEXITED(process->status) && WEXITSTATUS(process->status) == (unsigned char)-SIGKILL;
}

static const char *complaint_in(const struct excerpt *output, bool compiling) {
    char *lines = excerpt_text(output);
    char *text = format("\n%s", lines);
    const char *meaning = NULL;
    for (size_t i = 0; !meaning && i < COUNT_OF(complaints); i++)
        if ((compiling || !complaints[i].only_compiling) && strcasestr(text, complaints[i].words))
            meaning = complaints[i].meaning;
    free(text);
    free(lines);
    return meaning;
}

char *machine_failure(const struct process *process, const struct excerpt *output, bool compiling) {
    if (process->stopping || process_succeeded(process))
        return NULL;
    if (was_killed(process)) {
        char *fate = process_fate(process);
        char *phrase = format("was killed from outside, as for want of memory: it %s", fate);
        free(fate);
        return phrase;
    }
    const char *meaning = complaint_in(output, compiling);
    if (!meaning && compiling && scratch_is_full())
        meaning = "had no room in $TMPDIR";
    return meaning ? copy(meaning) : NULL;
}

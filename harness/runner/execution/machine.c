#include "machine.h"

#include "scratch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* No fault in a program raises these. They come from the kernel's limits, or from a person. */
static const int outside_signals[] = {SIGKILL, SIGTERM, SIGHUP, SIGINT, SIGXCPU, SIGXFSZ};

/* As the C library, the shells, gcc, Cargo, the JVM and Node word it. */
static const struct {
    const char *words, *meaning;
    bool only_compiling;
} complaints[] = {
    {"No space left on device", "met a full disk", false},
    {"Disk quota exceeded", "met a full disk", false},
    {"File too large", "met the limit on the size of a file", false},
    {"Cannot allocate memory", "ran out of memory", true},
    {"java.lang.OutOfMemoryError", "ran out of memory", true},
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

static bool is_from_outside(int number) {
    for (size_t i = 0; i < COUNT_OF(outside_signals); i++)
        if (number == outside_signals[i])
            return true;
    return false;
}

static const char *complaint_in(const struct excerpt *output, bool compiling) {
    char *lines = excerpt_text(output);
    char *text = format("\n%s", lines);
    const char *meaning = NULL;
    for (size_t i = 0; !meaning && i < COUNT_OF(complaints); i++)
        if ((compiling || !complaints[i].only_compiling) && strstr(text, complaints[i].words))
            meaning = complaints[i].meaning;
    free(text);
    free(lines);
    return meaning;
}

char *machine_failure(const struct process *process, const struct excerpt *output, bool compiling) {
    if (process->stopping || process_succeeded(process))
        return NULL;
    if (is_from_outside(process_signal(process))) {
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

#include "usage.h"

#include "../base/util.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double nanosecond = 1e-9;

/* The file holds "RUNNING WAITING SLICES". */
static void add_thread(struct usage *usage, const char *path) {
    FILE *file = fopen(path, "re");
    char record[128];
    if (file && fgets(record, sizeof record, file)) {
        char *rest = NULL;
        usage->running += strtod(record, &rest) * nanosecond;
        usage->waiting += strtod(rest, NULL) * nanosecond;
    }
    if (file)
        fclose(file);
}

struct usage usage_of(pid_t group) {
    struct usage usage = {.when = now()};
    glob_t threads = {0};
    glob("/proc/[1-9]*/task/*/schedstat", GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++)
        if (getpgid((pid_t)strtol(threads.gl_pathv[i] + strlen("/proc/"), NULL, 10)) == group)
            add_thread(&usage, threads.gl_pathv[i]);
    globfree(&threads);
    return usage;
}

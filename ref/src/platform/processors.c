/* How many processors the process has, by its affinity and its control group. */
#include "process.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The first or, with `second`, the next number in a file. 0 if there is none. */
static long read_number(const char *folder, const char *name, bool second) {
    char text[PATH_MAX];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    FILE *file = fopen(text, "re");
    if (!file) {
        return 0;
    }
    char *rest = fgets(text, sizeof text, file);
    fclose(file);
    long first = rest ? strtol(text, &rest, 10) : 0;
    return first && second ? strtol(rest, NULL, 10) : first;
}

/* `count`, or fewer if a group may run for only `quota` in each `period`. */
static long within_quota(long count, long quota, long period) {
    return quota > 0 && quota < count * period ? (quota + period - 1) / period : count;
}

unsigned kont__processors(const char *cgroups) {
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) ? sysconf(_SC_NPROCESSORS_ONLN)
                                                                : CPU_COUNT(&allowed);
    /* Version 2 of control groups, and then version 1. */
    count = within_quota(count, read_number(cgroups, "cpu.max", false),
                         read_number(cgroups, "cpu.max", true));
    return (unsigned)within_quota(count, read_number(cgroups, "cpu/cpu.cfs_quota_us", false),
                                  read_number(cgroups, "cpu/cpu.cfs_period_us", false));
}

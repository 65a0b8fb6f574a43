/* Measures one workload or one footprint, or checks the results of all. __main__.py drives it. */
#include "bench.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char usage[] =
    "usage: bench time WORKLOAD SIZE SAMPLES | count WORKLOAD SIZE | memory STATE COUNT | check";

typedef struct workload {
    const char *name;
    void (*run)(int size);
    int operations; /* for each of `size` */
    clockid_t clock;
} workload;

static const workload workloads[] = {
    {"raw", raw, 1, CLOCK_MONOTONIC},
    {"suspend-coroutine", suspend_coroutine, 1, CLOCK_MONOTONIC},
    {"start", start, 1, CLOCK_MONOTONIC},
    {"chain", chain, 1, CLOCK_MONOTONIC},
    {"cancellable", cancellable, 1, CLOCK_MONOTONIC},
    {"launch-yield-join", launch_yield_join, 1, CLOCK_MONOTONIC},
    {"delay", delay, DELAYS_EACH, CLOCK_PROCESS_CPUTIME_ID},
    {"rendezvous", rendezvous, 1, CLOCK_MONOTONIC},
    {"buffered", buffered, 1, CLOCK_MONOTONIC},
    {"select", select_of_two, 1, CLOCK_MONOTONIC},
    {"mutex", mutex, 1, CLOCK_MONOTONIC},
    {"flow", pipeline, 1, CLOCK_MONOTONIC},
    {"flow-routines", pipeline_of_routines, 1, CLOCK_MONOTONIC},
    {"fan-out", fan_out, SUBSCRIBERS, CLOCK_PROCESS_CPUTIME_ID},
    {"with-context", with_context, 1, CLOCK_PROCESS_CPUTIME_ID},
    {"flow-on", flow_on, 1, CLOCK_PROCESS_CPUTIME_ID},
    {"contended-channel", contended_channel, 1, CLOCK_PROCESS_CPUTIME_ID},
    {"contended-mutex", contended_mutex, 1, CLOCK_PROCESS_CPUTIME_ID},
    {"state-subscribers", state_subscribers, 1, CLOCK_MONOTONIC},
    {"select-clauses", select_clauses, 1, CLOCK_MONOTONIC},
    {0},
};

typedef struct footprint {
    const char *name;
    long (*measure)(int count);
} footprint;

static const footprint footprints[] = {
    {"suspended", suspended_footprint},
    {"delayed", delayed_footprint},
    {0},
};

static void expect_tally(const char *name, long expected) {
    if (tally != expected) {
        fprintf(stderr, "bench: %s counted %ld, not %ld\n", name, tally, expected);
        exit(1);
    }
}

static long run_checked(const workload *self, int size) {
    tally = 0;
    self->run(size);
    expect_tally(self->name, (long)size * self->operations);
    return tally;
}

static long measure_checked(const footprint *self, int count) {
    long bytes = self->measure(count);
    expect_tally(self->name, count);
    return bytes;
}

static double seconds(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Nanoseconds for each operation, over as many whole runs as fill a tenth of a second. */
static double sample(const workload *self, int size) {
    double until = seconds(CLOCK_MONOTONIC) + 0.1;
    double began = seconds(self->clock);
    long operations = 0;
    do {
        operations += run_checked(self, size);
    } while (seconds(CLOCK_MONOTONIC) < until);
    return (seconds(self->clock) - began) * 1e9 / (double)operations;
}

static const workload *find_workload(const char *name) {
    for (const workload *each = workloads; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            return each;
        }
    }
    fail("there is no such workload");
}

static void print_times(const workload *self, int size, int samples) {
    sample(self, size); /* to warm up */
    for (int i = 0; i < samples; i++) {
        printf("%.3f\n", sample(self, size));
    }
}

/* sides.py names this function to callgrind, which counts what runs within it. */
__attribute__((noinline)) static void counted_run(const workload *self, int size) {
    run_checked(self, size);
}

static void run_for_callgrind(const workload *self, int size) {
    run_checked(self, size); /* to warm up */
    counted_run(self, size);
}

static void print_memory(const char *name, int count) {
    for (const footprint *each = footprints; each->name; each++) {
        if (strcmp(each->name, name) == 0) {
            printf("%.1f\n", (double)measure_checked(each, count) / count);
            return;
        }
    }
    fail("there is no such state");
}

static void check_all(void) {
    for (const workload *each = workloads; each->name; each++) {
        run_checked(each, 100);
    }
    for (const footprint *each = footprints; each->name; each++) {
        measure_checked(each, 100);
    }
}

static int positive(const char *text) {
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > INT_MAX) {
        fail(usage);
    }
    return (int)number;
}

int main(int argc, char **argv) {
    set_up();
    if (argc == 5 && strcmp(argv[1], "time") == 0) {
        print_times(find_workload(argv[2]), positive(argv[3]), positive(argv[4]));
    } else if (argc == 4 && strcmp(argv[1], "count") == 0) {
        run_for_callgrind(find_workload(argv[2]), positive(argv[3]));
    } else if (argc == 4 && strcmp(argv[1], "memory") == 0) {
        print_memory(argv[2], positive(argv[3]));
    } else if (argc == 2 && strcmp(argv[1], "check") == 0) {
        check_all();
    } else {
        fail(usage);
    }
    tear_down();
    return 0;
}

/* What a run is asked to do. */
#ifndef KCTS_RUNNER_OPTIONS_H
#define KCTS_RUNNER_OPTIONS_H

#include "catalog.h"
#include "platform.h"

enum mode {
    MODE_REFERENCE,
    MODE_ADAPTER,
    MODE_EXEC,
    MODE_EACH,
    MODE_LOG,
    MODE_JVM,
    MODE_DRIVER
};

/* What --explore and its options ask for. */
struct exploring {
    bool on, sync_only;
    size_t preemptions, max_schedules;
    const char *schedule; /* The only one to run, or null. */
};

/* What --jvm runs on. */
struct jvm {
    const char *given;    /* The argument of --classpath, or null. */
    char *class_path;     /* Those jars, and the kit's. */
    char *known_failures; /* The file for the kit's kotlinx.coroutines; null if that is replaced. */
};

struct implementation {
    enum mode mode;
    const char *target;       /* The option's argument: a file or a command. */
    const char *wrap;         /* Words to put before the command, or null. */
    const char *compile;      /* Only with MODE_EACH: a command to run before it, or null. */
    struct platform platform; /* Only with MODE_EACH; its name and version with MODE_JVM too. */
    struct jvm jvm;
    struct exploring exploring;
};

/* The option that selects the mode, such as "--exec". */
const char *mode_option(enum mode mode);

struct options {
    struct selection selection;
    struct implementation implementation;
    struct strings required; /* Capabilities, or "all". */
    const char *known_failures, *baseline, *json, *junit;
    const char *sequence; /* The only one that a sweep plays, or null. */
    size_t jobs, repeat, deeper;
    double timeout;
    double patience; /* Seconds that failures may cost, or 0 for any number. */
    bool timeout_given, strict, allow_rejected, update_known_failures, fail_fast, isolate, tap,
        quiet, verbose, trace;
};

#endif

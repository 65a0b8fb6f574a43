/* Cases that share a process, and what follows from how that process went. */
#ifndef KCTS_RUNNER_BATCH_H
#define KCTS_RUNNER_BATCH_H

#include "../judging/run.h"
#include "../judging/session.h"
#include "implementation.h"
#include "patience.h"
#include "process.h"

enum purpose {
    PURPOSE_JUDGE,
    PURPOSE_POSTPONED, /* One case that seemed to hang, and now gets its whole time. */
    PURPOSE_RECHECK,   /* One case that failed in a batch, or whose verdict is in doubt. */
    PURPOSE_INQUIRY,   /* One case of a batch whose process failed outside any case. */
    PURPOSE_EXIT       /* The cases of a process that ended early, with no check at its exit. */
};

/* The search for the case that made a process fail. */
struct inquiry {
    size_t remaining;
    bool solved;
    char *problem; /* What to report if no case is guilty alone. */
};

struct batch {
    struct schedule *schedule;
    enum purpose purpose;
    struct inquiry *inquiry;
    struct result **results; /* In step with the session's attempts. */
    struct session session;
    struct process *process; /* Null until it starts. */
    size_t closed;           /* Attempts that the process has ended. */
    size_t core;             /* Only of a driver's process. */
    bool to_compile;         /* Its process is, or will be, that of --compile. */
    bool hasty;              /* The open case does not get its whole time. */
    double started;          /* Its first process. */
    double counted;          /* The seconds of the cases that it has ended. */
    struct workplace workplace;
    struct batch *next; /* In the list that it is on. */
};

struct schedule {
    struct run *run;
    struct batch *waiting, *running;
    size_t jobs;         /* --jobs, or fewer if the machine has no room for so many. */
    size_t false_starts; /* Processes in a row that timed out before their first case. */
    struct patience patience;
};

/* The link of `list` that points at `batch`; for null, the one at its end. */
struct batch **batch_link(struct batch **list, const struct batch *batch);
/* Queues an empty batch. Those that run cases again go to the front, and postponed ones last. */
struct batch *batch_queue(struct schedule *schedule, enum purpose purpose);
void batch_add(struct batch *batch, struct result *result);
/* How long the process may take from now to its next begin, end or exit. It sets `hasty`. */
double batch_timeout(struct batch *batch);
/* If its process was a compiler that accepted the file, queues it again, to be run. */
bool batch_compiled(struct batch *batch);
/* Records the verdicts of a batch whose process has ended, and queues what remains to be run. */
void batch_conclude(struct batch *batch);
/* For a run that has stopped: takes back each unexpected pass that still had retries to come. */
void withdraw_early_passes(struct run *run);
/* The batch must have been taken off its list. */
void batch_free(struct batch *batch);

#endif

/* Child processes: each in its own group, read line by line, ended by a deadline.
 * Signals and children belong to the whole program, so this module's state is global. */
#ifndef KCTS_RUNNER_PROCESS_H
#define KCTS_RUNNER_PROCESS_H

#include "../base/lines.h"
#include "../base/util.h"
#include "usage.h"

#include <sys/types.h>

enum {
    PROCESS_LIMIT = 256
};

struct channel {
    int fd;
    struct lines lines;
};

/* Zero it, then set `timeout` and each channel's `lines.handler` and `lines.data`. */
struct process {
    double timeout;
    struct channel out, err;
    line_handler *last_words; /* If set, it gets standard output once the process is stopping. */
    bool heard_all; /* Set it once no more output is owed, to wait less for a pipe left open. */
    pid_t pid;
    double exited; /* When it was seen to, or 0. Its pipes may still hold or get output. */
    double deadline;
    struct usage usage; /* Shortly before the deadline; zeroed until then. */
    double served;      /* The part of a core that it had before each reprieve, summed. */
    int reprieves;
    bool stopping;  /* It was told to end. From then on, its output goes to `err`. */
    bool timed_out; /* That was because of its deadline. */
    int status;     /* As from waitpid, once it has ended. */
};

/* Takes over the signals that end a program, and arranges that no descendant outlives this one. */
void process_setup(void);
/* The signal that asked this program to end, or 0. All processes are stopped when it comes. */
int process_interruption(void);

/* Starts argv[0], a path, with no input. The process must not move until it is returned by
 * `process_wait`. At most PROCESS_LIMIT run at once. */
void process_start(struct process *process, const struct strings *argv);
/* The same, but where that dies, this returns the cause, which the caller frees. */
char *process_try_start(struct process *process, const struct strings *argv);
/* Gives the process its whole timeout again. So does a deadline that finds it starved of a core. */
void process_extend(struct process *process);
/* Sends SIGTERM to its group, and SIGKILL a moment later. */
void process_stop(struct process *process);
void process_stop_all(void);

/* Delivers output for a moment. Returns a process that has ended and been read out, or null. */
struct process *process_wait(void);
/* Waits until a file can be read. False if an interruption came first. */
bool process_await_input(int fd);

/* Whether it ended by itself, with status 0. */
bool process_succeeded(const struct process *process);
/* The signal that ended it, or that a shell says ended its command; or 0. */
int process_signal(const struct process *process);
/* How it ended, such as "exited with status 3". The caller frees it. */
char *process_fate(const struct process *process);

#endif

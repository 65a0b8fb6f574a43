#include "process.h"

#include "orphans.h"
#include "watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 50,
    SHELL_SIGNAL_BASE = 128,
    REPRIEVE_LIMIT = 20,
    READ_SIZE = 65536,
    FINAL_READS = 16 /* Empties the largest pipe, and ends even if a stray child keeps writing. */
};
static const double grace_seconds = 0.5;
static const double watched_share = 0.3; /* The end of a time-out, in which usage is measured. */
/* How long the pipes of a process that has exited may stay open: a `tee` may still be copying its
 * output, but a daemon would hold them for ever. */
static const double owed_output_seconds = 5;
static const double spare_output_seconds = 0.25;

static struct process *running[PROCESS_LIMIT];
static size_t running_count;
static volatile pid_t *watched_groups; /* In step with `running`. */
static int signal_fd = -1;
static int interruption;

void process_setup(void) {
    static const int handled[] = {SIGINT, SIGTERM, SIGQUIT, SIGPIPE, SIGXFSZ, SIGCHLD};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(handled); i++)
        sigaddset(&signals, handled[i]);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) /* Not in nohup. */
        sigaddset(&signals, SIGHUP);
    signal(SIGCHLD, SIG_DFL); /* Were it ignored, exit statuses would be lost. */
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal_fd = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    if (signal_fd < 0)
        die("cannot watch signals: %s", strerror(errno));
    orphans_adopt();
    atexit(orphans_kill);
    at_quick_exit(orphans_kill);
    watched_groups = watchdog_start(PROCESS_LIMIT);
    if (!watched_groups)
        die("cannot start a process: %s", strerror(errno));
}

int process_interruption(void) {
    return interruption;
}

/* Returns an error number, or 0. */
static int spawn(pid_t *pid, const struct strings *argv, int out, int err) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    char **words = allocate(argv->count + 1, sizeof *words);
    memcpy(words, argv->items, argv->count * sizeof *words);
    int error = posix_spawn(pid, words[0], &files, &attributes, words, environ);
    free(words);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

char *process_try_start(struct process *process, const struct strings *argv) {
    int out[2] = {-1, -1};
    int err[2] = {-1, -1};
    bool piped = pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0;
    int error = piped ? spawn(&process->pid, argv, out[1], err[1]) : errno;
    const int ends[] = {out[1], err[1], out[0], err[0]};
    for (size_t i = 0; i < (error ? COUNT_OF(ends) : 2); i++)
        if (ends[i] >= 0)
            close(ends[i]);
    if (error)
        return format("cannot start %s: %s", argv->items[0], strerror(error));
    fcntl(process->out.fd = out[0], F_SETFL, O_NONBLOCK);
    fcntl(process->err.fd = err[0], F_SETFL, O_NONBLOCK);
    watched_groups[running_count] = process->pid;
    running[running_count++] = process;
    process_extend(process);
    return NULL;
}

void process_start(struct process *process, const struct strings *argv) {
    char *error = process_try_start(process, argv);
    if (error)
        die("%s", error);
}

static void restart_clock(struct process *process) {
    process->deadline = now() + process->timeout;
    process->usage = (struct usage){0};
}

void process_extend(struct process *process) {
    if (process->stopping)
        return;
    restart_clock(process);
    process->served = 0;
    process->reprieves = 0;
}

void process_stop(struct process *process) {
    if (process->stopping)
        return;
    process->stopping = true;
    process->deadline = now() + grace_seconds;
    process->out.lines.handler =
        process->last_words ? process->last_words : process->err.lines.handler;
    process->out.lines.data = process->err.lines.data;
    kill(-process->pid, SIGTERM);
}

void process_stop_all(void) {
    for (size_t i = 0; i < running_count; i++)
        process_stop(running[i]);
}

static void close_channel(struct channel *channel) {
    if (channel->fd < 0)
        return;
    close(channel->fd);
    channel->fd = -1;
    lines_finish(&channel->lines);
}

/* Returns how many bytes it read, or -1 if there are none now. */
static ssize_t take(const struct channel *channel, char bytes[static READ_SIZE]) {
    return channel->fd < 0 ? -1 : read(channel->fd, bytes, READ_SIZE);
}

static void deliver(struct channel *channel, const char *bytes, ssize_t size) {
    if (size == 0)
        close_channel(channel);
    else if (size > 0)
        lines_feed(&channel->lines, bytes, (size_t)size);
}

static void read_channel(struct channel *channel, int reads) {
    char bytes[READ_SIZE];
    for (ssize_t size; reads > 0 && (size = take(channel, bytes)) >= 0; reads--)
        deliver(channel, bytes, size);
}

/* What it wrote to stdout before an error is heard first. Otherwise its last words could be taken
 * for those of an earlier case. */
static void read_both(struct process *process) {
    char errors[READ_SIZE];
    ssize_t size = take(&process->err, errors);
    read_channel(&process->out, size < 0 ? 1 : FINAL_READS);
    deliver(&process->err, errors, size);
}

static void read_signals(void) {
    struct signalfd_siginfo info;
    while (read(signal_fd, &info, sizeof info) == sizeof info) {
        if (info.ssi_signo == SIGCHLD)
            continue;
        interruption = (int)info.ssi_signo;
        for (size_t i = 0; i < running_count; i++) /* What was said before the signal counts. */
            read_channel(&running[i]->out, FINAL_READS);
        process_stop_all();
    }
}

/* The leader is still a zombie here, so the group's id cannot have been reused. */
static struct process *finish(size_t index) {
    struct process *process = running[index];
    kill(-process->pid, SIGKILL);
    read_channel(&process->out, FINAL_READS);
    close_channel(&process->out);
    read_channel(&process->err, FINAL_READS);
    close_channel(&process->err);
    running[index] = running[--running_count];
    watched_groups[index] = watched_groups[running_count];
    watched_groups[running_count] = 0;
    waitpid(process->pid, &process->status, 0);
    return process;
}

/* The id of a child that has exited, which stays a zombie; or 0. */
static pid_t zombie(idtype_t type, pid_t pid) {
    siginfo_t info = {0};
    return waitid(type, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 ? info.si_pid : 0;
}

static void reap_orphans(void) {
    for (pid_t pid; (pid = zombie(P_ALL, 0)) != 0; waitpid(pid, NULL, 0))
        for (size_t i = 0; i < running_count; i++)
            if (running[i]->pid == pid)
                return;
}

static bool is_read_out(const struct process *process) {
    double patience =
        process->heard_all || process->stopping ? spare_output_seconds : owed_output_seconds;
    return (process->out.fd < 0 && process->err.fd < 0) || now() > process->exited + patience;
}

static struct process *reap(void) {
    reap_orphans();
    for (size_t i = 0; i < running_count; i++) {
        struct process *process = running[i];
        if (process->exited == 0 && zombie(P_PID, process->pid))
            process->exited = now();
        if (process->exited > 0 && is_read_out(process))
            return finish(i);
    }
    return NULL;
}

/* A time-out on a machine that is too busy to run the process would be no verdict on it. So one
 * that mostly waited for a core gets its time again, until it has had one for half of that time. */
static bool deserves_reprieve(struct process *process) {
    struct usage usage = usage_of(process->pid);
    double seconds = usage.when - process->usage.when;
    double share = (usage.running - process->usage.running) / seconds;
    process->served += share;
    return usage.waiting - process->usage.waiting > seconds / 2 && process->served < 0.5 &&
           process->reprieves++ < REPRIEVE_LIMIT;
}

static void enforce_deadline(struct process *process) {
    if (process->exited > 0)
        return;
    if (!process->stopping && process->usage.when == 0 &&
        now() > process->deadline - watched_share * process->timeout) {
        process->usage = usage_of(process->pid);
        double earliest = process->usage.when + watched_share * process->timeout / 2;
        process->deadline = process->deadline > earliest ? process->deadline : earliest;
    }
    if (now() < process->deadline)
        return;
    if (process->stopping) {
        kill(-process->pid, SIGKILL);
        kill(process->pid, SIGKILL); /* It may have moved to another group. */
    } else if (deserves_reprieve(process)) {
        restart_clock(process);
    } else {
        process->timed_out = true;
        process_stop(process);
    }
}

struct process *process_wait(void) {
    struct process *ended = reap();
    if (ended)
        return ended;
    struct pollfd watched[2 * PROCESS_LIMIT + 1] = {{.fd = signal_fd, .events = POLLIN}};
    for (size_t i = 0; i < running_count; i++) {
        watched[2 * i + 1] = (struct pollfd){.fd = running[i]->out.fd, .events = POLLIN};
        watched[2 * i + 2] = (struct pollfd){.fd = running[i]->err.fd, .events = POLLIN};
    }
    poll(watched, 2 * running_count + 1, TICK_MILLISECONDS);
    read_signals();
    for (size_t i = 0; i < running_count; i++)
        read_both(running[i]);
    ended = reap();
    for (size_t i = 0; !ended && i < running_count; i++)
        enforce_deadline(running[i]);
    return ended;
}

bool process_await_input(int fd) {
    struct pollfd watched[] = {{.fd = fd, .events = POLLIN}, {.fd = signal_fd, .events = POLLIN}};
    while (!interruption && !watched[0].revents) {
        poll(watched, COUNT_OF(watched), -1);
        read_signals();
    }
    return !interruption;
}

bool process_succeeded(const struct process *process) {
    return !process->stopping && WIFEXITED(process->status) && WEXITSTATUS(process->status) == 0;
}

int process_signal(const struct process *process) {
    if (WIFSIGNALED(process->status))
        return WTERMSIG(process->status);
    int number = WEXITSTATUS(process->status) - SHELL_SIGNAL_BASE;
    return number > 0 && number <= SIGSYS ? number : 0;
}

char *process_fate(const struct process *process) {
    if (process->timed_out)
        return format("timed out after %g s", process->timeout);
    if (WIFSIGNALED(process->status)) {
        int number = WTERMSIG(process->status);
        return format("died of signal %d (%s)", number, strsignal(number));
    }
    int code = WEXITSTATUS(process->status);
    if (process_signal(process))
        return format("exited with status %d (a shell's code for \"%s\")", code,
                      strsignal(process_signal(process)));
    return format("exited with status %d", code);
}

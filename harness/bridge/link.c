/*
 * The driver opens its pipes by their paths in /proc. So they reach it through any launcher, in any
 * language, and its standard output stays its own.
 */
#include "bridge.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 1 << 20,
    QUOTE_SIZE = 300,
    PATH_SIZE = 48,
    GRACE = 1 /* seconds in which a driver may end by itself */
};

/* We keep all four ends open, so the driver may open its own as often as it likes. */
typedef struct bridge_link {
    int to_driver[2], from_driver[2];
    char *lines; /* from `begin` to `end` unread */
    size_t begin, end;
    char sent[QUOTE_SIZE], heard[QUOTE_SIZE];
    bool awaits; /* the driver's next message */
} bridge_link;

static bridge_link links[2];
static _Thread_local bool is_main;
static pid_t driver;
static bool has_greeted;
static volatile sig_atomic_t was_too_slow;
bool bridge_tracing, bridge_is_lenient;

static bridge_link *own_link(void) {
    return &links[!is_main];
}

static const char *name(void) {
    return port.name ? port.name : "of this command";
}

/* A line with a zero byte stands for the end of the driver. */
static void on_child(int number) {
    (void)number;
    int error = errno;
    for (size_t i = 0; i < 2 && links[i].lines; i++)
        if (write(links[i].from_driver[1], "\0\n", 2) < 0)
            _exit(2);
    errno = error;
}

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0)
        _exit(2);
}

/* A signal handler may call it. The stack would show only the bridge's frames. */
static void report_stop(const char *fate) {
    const bridge_link *link = links[1].awaits && !links[0].awaits ? &links[1] : &links[0];
    if (host_seize_output()) {
        const char *entry = host_running_entry() ? host_running_entry() : "-";
        host_write("kcts: stopped ", strlen("kcts: stopped "));
        host_write(entry, strlen(entry));
        host_write("\n", 1);
    }
    const char *words[] = {"The driver ",        name(),      fate, "\n  it was sent: ", link->sent,
                           "\n  it last said: ", link->heard, "\n"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        say(words[i]);
}

static void on_termination(int number) {
    if (has_greeted)
        report_stop(" was stopped before it had answered.");
    signal(number, SIG_DFL);
    raise(number);
}

/* The runner judges our fate, so that must be the driver's. */
_Noreturn static void end_as(int status) {
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

_Noreturn static void share_fate(void) {
    int status = 0;
    waitpid(driver, &status, 0);
    if (bridge_is_lenient)
        _exit(0);
    if (has_greeted)
        report_stop(" ended before it had answered.");
    else
        say("The driver ended before it had written a line to the file $KCTS_TO_BRIDGE.\n");
    end_as(status);
}

void bridge_blame(const char *format, ...) {
    if (bridge_is_lenient)
        _exit(0);
    char what[QUOTE_SIZE], text[3 * QUOTE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);
    if (!host_running_entry())
        host_refuse("the driver %s %s: `%s`", name(), what, own_link()->heard);
    snprintf(text, sizeof text, "broke off, as the driver %.60s %s: `%s`", name(), what,
             own_link()->heard);
    fprintf(stderr, "The driver had been sent: %s\n", own_link()->sent);
    host_end_invalid(host_running_entry(), text);
}

static void open_link(bridge_link *link, char paths[2][PATH_SIZE]) {
    if (pipe2(link->to_driver, O_CLOEXEC) != 0 || pipe2(link->from_driver, O_CLOEXEC) != 0)
        host_give_up("cannot make a pipe", errno);
    snprintf(paths[0], PATH_SIZE, "/proc/%d/fd/%d", getpid(), link->to_driver[0]);
    snprintf(paths[1], PATH_SIZE, "/proc/%d/fd/%d", getpid(), link->from_driver[1]);
    link->lines = host_must(malloc(LONGEST_LINE));
}

json_t *bridge_second_link(void) {
    char paths[2][PATH_SIZE];
    if (links[1].lines)
        return NULL;
    open_link(&links[1], paths);
    return json_pack("[ss]", paths[0], paths[1]);
}

json_t *bridge_start(const char *command) {
    char paths[2][PATH_SIZE];
    is_main = true;
    open_link(&links[0], paths);
    sigaction(SIGCHLD,
              &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_RESTART | SA_NOCLDSTOP},
              NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_termination}, NULL);
    if ((driver = fork()) < 0)
        host_give_up("cannot start the driver", errno);
    if (driver == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        setenv("KCTS_FROM_BRIDGE", paths[0], 1);
        setenv("KCTS_TO_BRIDGE", paths[1], 1);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(2);
    }
    json_t *hello = bridge_receive();
    has_greeted = true;
    return hello;
}

static void on_alarm(int number) {
    (void)number;
    was_too_slow = true;
    kill(driver, SIGKILL);
}

void bridge_stop(void) {
    /* A driver that is yet to open its pipe would find no end to it. */
    if (!*links[0].sent)
        bridge_ask(ENTRY_bridge_reset, json_array());
    for (size_t i = 0; i < 2 && links[i].lines; i++)
        close(links[i].to_driver[1]);
    signal(SIGALRM, on_alarm);
    alarm(getenv("KCTS_WRAPPED") ? 0 : GRACE);
    int status = 0;
    waitpid(driver, &status, 0);
    alarm(0);
    if (status && !was_too_slow)
        end_as(status);
}

static void quote(char *into, const char *arrow, const char *line, size_t size) {
    size_t kept = size < QUOTE_SIZE ? size : QUOTE_SIZE - 1;
    for (size_t i = 0; i < kept; i++)
        into[i] = (char)((unsigned char)line[i] < ' ' ? ' ' : line[i]);
    into[kept] = '\0';
    if (bridge_tracing)
        host_trace_line(arrow, line, size);
}

void bridge_send(json_t *message) {
    bridge_link *link = own_link();
    char *line = host_must(json_dumps(message, JSON_COMPACT));
    size_t size = strlen(line);
    json_decref(message);
    quote(link->sent, "->", line, size);
    line[size++] = '\n';
    for (size_t done = 0; done < size;) {
        ssize_t written = write(link->to_driver[1], line + done, size - done);
        if (written < 0 && errno != EINTR)
            host_give_up("cannot write to the driver", errno);
        done += written > 0 ? (size_t)written : 0;
    }
    free(line);
}

static char *next_line(bridge_link *link, size_t *size) {
    char *stop;
    while (!(stop = memchr(link->lines + link->begin, '\n', link->end - link->begin))) {
        link->end -= link->begin;
        memmove(link->lines, link->lines + link->begin, link->end);
        link->begin = 0;
        if (link->end == LONGEST_LINE) {
            quote(link->heard, "<-", link->lines, QUOTE_SIZE);
            bridge_blame("sent a line of more than 1 MiB");
        }
        ssize_t got = read(link->from_driver[0], link->lines + link->end, LONGEST_LINE - link->end);
        if (got < 0 && errno != EINTR)
            host_give_up("cannot read from the driver", errno);
        link->end += got > 0 ? (size_t)got : 0;
    }
    char *line = link->lines + link->begin;
    *size = (size_t)(stop - line);
    link->begin += *size + 1;
    return line;
}

json_t *bridge_receive(void) {
    bridge_link *link = own_link();
    const char *line;
    size_t size;
    link->awaits = true;
    do
        line = next_line(link, &size);
    while (strspn(line, " \t\r") == size);
    if (line[size - 1] == '\0')
        share_fate();
    link->awaits = false;
    quote(link->heard, "<-", line, size);
    json_error_t error;
    json_t *message = json_loadb(line, size, 0, &error);
    if (!message)
        bridge_blame("sent a line that is no JSON (%s)", error.text);
    if (!json_is_object(message))
        bridge_blame("sent a line that is no JSON object");
    return message;
}

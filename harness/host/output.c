/* Standard output, which a race holds back: a runner that read along would take a racer's core. */
#include "host.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum {
    HELD_SIZE = 1 << 20,
    LINE_SIZE = 2048,
    PATIENCE = 500 /* milliseconds */
};

/* The lock guards the rest. A signal handler cannot take it, and reads the atomics without. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool holding;
static char held[HELD_SIZE];
static atomic_size_t held_size;
static atomic_bool in_case, busy, seized;

void host_write(const char *text, size_t size) {
    while (size > 0) {
        ssize_t written = write(STDOUT_FILENO, text, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return;
        text += written;
        size -= (size_t)written;
    }
}

static void flush(void) {
    host_write(held, atomic_exchange(&held_size, 0));
}

/* Once the output is seized, the process is about to end, and other threads wait for that. */
static void acquire(void) {
    pthread_mutex_lock(&lock);
    busy = true;
    while (seized) {
        busy = false;
        pause();
    }
}

static void let_go(void) {
    busy = false;
    pthread_mutex_unlock(&lock);
}

static void put(const char *line) {
    if (!holding) {
        fputs(line, stdout);
        return;
    }
    size_t size = strlen(line);
    if (held_size + size >= sizeof held)
        flush();
    memcpy(held + held_size, line, size + 1);
    held_size += size;
}

void host_print(const char *line) {
    acquire();
    put(line);
    let_go();
}

void host_remark(const char *format, ...) {
    char text[LINE_SIZE], line[LINE_SIZE + sizeof "kcts: \n"];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ')
            *at = ' ';
    snprintf(line, sizeof line, "kcts: %s\n", text);
    acquire();
    if (in_case)
        put(line);
    let_go();
}

void host_print_bound(bool begins, const char *id) {
    acquire();
    printf("kcts: %s %s\n", begins ? "begin" : "end", id);
    in_case = begins;
    let_go();
}

void host_print_ending(const char *line) {
    acquire();
    fputs(line, stdout);
    in_case = false;
    let_go();
}

void host_hold_output(void) {
    acquire();
    holding = true;
    let_go();
}

bool host_is_holding_output(void) {
    return holding;
}

void host_release_output(void) {
    acquire();
    flush();
    holding = false;
    let_go();
}

void host_offer_output(void) {
    acquire();
    flush();
    let_go();
}

const char *host_take_output(void) {
    held[atomic_exchange(&held_size, 0)] = '\0';
    return held;
}

bool host_seize_output(void) {
    static _Thread_local bool has_seized;
    if (has_seized)
        return false;
    has_seized = true;
    if (atomic_exchange(&seized, true))
        for (;;)
            pause();
    /* The writer may be the very thread that a signal has interrupted. */
    for (int waited = 0; busy && waited < PATIENCE; waited++)
        poll(NULL, 0, 1);
    host_last_words();
    flush();
    host_write_open_line();
    return in_case;
}

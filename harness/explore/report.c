/* Prints each different log once, after its schedule, and later how often it came again. */
#include "explore.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_TURNS = 60,
    TURN_FRAMES = 12,
    ROUNDS_BETWEEN_COUNTS = 500, /* The runner takes each count as a sign of life. */
    LINE_SIZE = 4096
};

typedef struct turn {
    const char *name, *why, *entry;
    int thread;
    unsigned events; /* in the log as it ends */
    size_t frame_count;
    void *frames[TURN_FRAMES];
} turn;

typedef struct seen_log {
    char *events;
    unsigned unreported;
} seen_log;

static turn turns[MOST_TURNS + 1]; /* The last is overwritten by each that finds no room. */
static size_t turn_count;
static unsigned events;
static bool recording, dying;
static host_list logs;
static int running;
static const call_stack *running_calls;
static const char *last_why = "stops here";
static void *last_pc;

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    char line[LINE_SIZE] = "kcts: explore ";
    size_t size = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + size, sizeof line - size - 1, format, arguments);
    va_end(arguments);
    size = strlen(line);
    line[size++] = '\n';
    host_write(line, size);
}

void explore_note_running(void) {
    running = explore_self;
    running_calls = &explore_calls;
}

void explore_count_event(void) {
    events++;
}

static void at_exit(void) {
    host_last_words();
}

void explore_begin_turns(void) {
    static bool watches_exit;
    if (!watches_exit)
        watches_exit = atexit(at_exit) == 0;
    turn_count = events = 0;
    recording = true;
}

void explore_end_turn(const char *why, void *pc) {
    if (!recording)
        return;
    bool is_own = running_calls == &explore_calls; /* A time-out's signal may reach any thread. */
    turn *ended = &turns[turn_count < MOST_TURNS ? turn_count : MOST_TURNS];
    turn_count++;
    ended->thread = running;
    ended->name = is_own ? host_thread_name() : "thread";
    ended->why = why;
    ended->entry = is_own ? host_running_entry() : NULL;
    ended->events = events;
    ended->frame_count = explore_backtrace(running_calls, pc, ended->frames, TURN_FRAMES);
}

static void print_turn(const turn *ended) {
    say("turn %d %s %u %s %s", ended->thread, ended->name, ended->events,
        ended->entry ? ended->entry : "-", ended->why);
    Dl_info own, module;
    dladdr(turns, &own);
    for (size_t i = 0; i < ended->frame_count; i++)
        if (dladdr(ended->frames[i], &module) && module.dli_fbase != own.dli_fbase)
            say("at %s(+0x%tx)", module.dli_fname,
                (char *)ended->frames[i] - (char *)module.dli_fbase);
}

static void print_schedule(void) {
    say("schedule %s", explore_schedule_text());
    for (size_t i = 0; i < turn_count && i <= MOST_TURNS; i++) {
        if (i == MOST_TURNS && turn_count > MOST_TURNS + 1)
            say("omitted %zu", turn_count - MOST_TURNS - 1);
        print_turn(&turns[i]);
    }
}

static void print_counts(void) {
    static const char round[] = "kcts: round\n";
    for (size_t i = 0; i < logs.end; i++) {
        seen_log *log = logs.items[i];
        if (log->unreported) {
            say("times %u", log->unreported);
            host_write(log->events, strlen(log->events));
            host_write(round, strlen(round));
            log->unreported = 0;
        }
    }
}

/* The other lines may hold what differs from round to round, such as an address. */
static char *events_in(const char *output) {
    static const char event[] = "kcts: event ", sweep[] = "kcts: sweep ";
    char *kept = host_must(malloc(strlen(output) + 1));
    char *end = kept;
    for (size_t size; *output; output += size) {
        size = strcspn(output, "\n");
        size += output[size] == '\n';
        if (strncmp(output, event, strlen(event)) == 0 ||
            strncmp(output, sweep, strlen(sweep)) == 0)
            end = mempcpy(end, output, size);
    }
    *end = '\0';
    return kept;
}

static seen_log *find_log(const char *text) {
    for (size_t i = 0; i < logs.end; i++)
        if (strcmp(((seen_log *)logs.items[i])->events, text) == 0)
            return logs.items[i];
    return NULL;
}

void explore_report_round(bool counts) {
    static unsigned rounds;
    explore_end_turn("ends the round", NULL);
    recording = false;
    const char *output = host_take_output();
    char *text = events_in(output);
    seen_log *log = find_log(text);
    if (log) {
        log->unreported += counts;
        free(text);
    } else {
        print_counts();
        print_schedule();
        say("times %d", counts);
        host_write(output, strlen(output));
        log = host_must(malloc(sizeof *log));
        *log = (seen_log){text, 0};
        host_push(&logs, log);
    }
    if (++rounds % ROUNDS_BETWEEN_COUNTS == 0) {
        print_counts();
        say("alive");
    }
}

void explore_report_counts(void) {
    print_counts();
    for (seen_log *log; (log = host_shift(&logs)); free(log))
        free(log->events);
}

void explore_report_end(const char *extent) {
    say("done %s", extent);
}

bool explore_is_dying(void) {
    return dying;
}

void host_last_words(void) {
    if (recording) {
        explore_end_turn(last_why, last_pc);
        recording = false;
        dying = true;
        explore_self = -1; /* No other thread runs again. */
        print_counts();
        print_schedule();
    }
}

void explore_fail(const char *fault, const char *why, void *pc) {
    last_why = why;
    last_pc = pc;
    if (host_seize_output()) {
        say("fault %s", fault);
        _exit(0);
    }
    dprintf(STDERR_FILENO, "kcts-explorer: %s\n", fault);
    _exit(1);
}

void explore_refuse(const char *format, ...) {
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    say("refused %s", text);
    _exit(2);
}

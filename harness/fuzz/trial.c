#include "trial.h"

#include "../runner/execution/cores.h"
#include "../runner/execution/machine.h"

#include <stdlib.h>
#include <string.h>

enum {
    EVENT_LIMIT = 50000, /* A flow that feeds itself can rightly log thousands. */
    SHORTEST_BATCH = 16
};

typedef struct side {
    struct process process;
    fuzz_trace *traces;
    size_t count, begun, ended;
    char *stopped; /* the entry that was running when the process died, or NULL */
    bool allow_leaks;
} side;

/* The last program that began, or the first. */
static fuzz_trace *current(const side *self) {
    return &self->traces[self->begun ? self->begun - 1 : 0];
}

static void overhear(void *data, const struct line *line) {
    excerpt_add(&current(data)->diagnostics, line->text);
}

/* Takes the text. A program's first mishap is the one that counts. */
static void end_badly(fuzz_trace *trace, char *fate) {
    if (trace->fate || trace->absent)
        free(fate);
    else
        trace->fate = fate;
}

static void hear(void *data, const struct line *line) {
    side *self = data;
    fuzz_trace *trace = current(self);
    struct message message = message_parse(line);
    if (message.kind == MESSAGE_DIAGNOSTIC || message.kind == MESSAGE_MALFORMED) {
        overhear(self, line);
        if (message.kind == MESSAGE_MALFORMED)
            end_badly(trace, copy("printed a line that breaks the protocol"));
    } else if (message.kind == MESSAGE_BEGIN && self->begun < self->count) {
        self->begun++;
        process_extend(&self->process);
    } else if (message.kind == MESSAGE_END) {
        self->ended++;
    } else if (message.kind == MESSAGE_EVENT && self->begun > 0) {
        if (trace->log.count < EVENT_LIMIT)
            log_add(&trace->log, &message.event);
        else
            end_badly(trace, copy("logged more than a program can"));
    } else if (message.kind == MESSAGE_UNSUPPORTED && !trace->fate && !trace->absent) {
        trace->absent = copy(message.entry);
        trace->was_refused = *message.argument != '\0';
        self->ended++;
    } else if (message.kind == MESSAGE_LEAKED && !self->allow_leaks) {
        trace->leaked = strtoul(message.argument, NULL, 10);
    } else if (message.kind == MESSAGE_INVALID) {
        end_badly(trace, format("broke the ABI (%s %s)", message.entry, message.argument));
    } else if (message.kind == MESSAGE_EXCEPTION) {
        char *text = format("%s is %s", message.name, message.argument);
        excerpt_add(&trace->diagnostics, text);
        free(text);
    } else if (message.kind == MESSAGE_STOPPED && strcmp(message.entry, "-") != 0) {
        free(self->stopped);
        self->stopped = copy(message.entry);
    }
    message_free(&message);
}

static void start(side *self, const fuzz_pair *pair, enum fuzz_side which,
                  const struct strings *ids) {
    *self = (side){
        .process = {.timeout = pair->timeout,
                    .out.lines = {.handler = hear, .data = self},
                    .err.lines = {.handler = overhear, .data = self}},
        .traces = allocate(ids->count, sizeof *self->traces),
        .count = ids->count,
        .allow_leaks = pair->allow_leaks,
    };
    struct strings command = implementation_command(&pair->sides[which], ids);
    if (pair->sides[which].mode == MODE_DRIVER)
        cores_choose_one(NULL);
    process_start(&self->process, &command);
    cores_restore();
    strings_free(&command);
}

/* A process that failed, or left programs unfinished, is charged to the last one that began. */
static void conclude(side *self, const char *name) {
    char *mishap = machine_failure(&self->process, &current(self)->diagnostics, !self->begun);
    if (mishap)
        die("cannot compare: the process of %s %s", name, mishap);
    if (!process_succeeded(&self->process) || self->ended != self->count) {
        char *fate = process_fate(&self->process);
        end_badly(current(self),
                  self->stopped ? format("%s in %s", fate, self->stopped) : copy(fate));
        free(fate);
    }
    free(self->stopped);
}

static void trace_free(fuzz_trace *trace) {
    log_free(&trace->log);
    free(trace->fate);
    free(trace->absent);
    excerpt_free(&trace->diagnostics);
    *trace = (fuzz_trace){0};
}

void fuzz_trial_free(fuzz_trial *trial) {
    for (int which = 0; which < FUZZ_SIDES; which++)
        trace_free(&trial->traces[which]);
}

/* Whether the process went on from this program to the next as it should. */
static bool goes_on(const side *self, size_t index) {
    return !self->traces[index].fate && index + 1 < self->begun;
}

/* Fills `trials` with the programs that both sides ran, one at least. Returns how many. */
static size_t run_batch(const fuzz_pair *pair, const fuzz_program *programs, size_t count,
                        fuzz_trial *trials) {
    struct strings ids = {0};
    for (size_t i = 0; i < count; i++)
        strings_take(&ids, format(FUZZ_ID_PREFIX "%s", fuzz_format(&programs[i]).text));
    side sides[FUZZ_SIDES];
    start(&sides[FUZZ_STANDARD], pair, FUZZ_STANDARD, &ids);
    start(&sides[FUZZ_TESTED], pair, FUZZ_TESTED, &ids);
    strings_free(&ids);
    for (int running = FUZZ_SIDES; running > 0;)
        running -= process_wait() != NULL;
    if (process_interruption())
        die("interrupted");
    for (int which = 0; which < FUZZ_SIDES; which++)
        conclude(&sides[which], pair->hellos[which].name);

    size_t ran = 1;
    while (ran < count && goes_on(&sides[FUZZ_STANDARD], ran - 1) &&
           goes_on(&sides[FUZZ_TESTED], ran - 1))
        ran++;
    for (int which = 0; which < FUZZ_SIDES; which++) {
        for (size_t i = 0; i < count; i++) {
            if (i < ran)
                trials[i].traces[which] = sides[which].traces[i];
            else
                trace_free(&sides[which].traces[i]);
        }
        free(sides[which].traces);
    }
    return ran;
}

size_t fuzz_try(const fuzz_pair *pair, const fuzz_program *programs, size_t count,
                fuzz_wanted *wanted, void *data, fuzz_trial *found) {
    size_t next = 0, stop = count;
    /* Where one side keeps crashing, batches stay short, so that the other is not run in vain. */
    for (size_t size = count; next < stop;) {
        size = size < count - next ? size : count - next;
        fuzz_trial *trials = allocate(size, sizeof *trials);
        size_t ran = run_batch(pair, programs + next, size, trials);
        for (size_t i = 0; i < ran; i++, next++) {
            if (next < stop && (!wanted || wanted(&trials[i], data))) {
                stop = next;
                fuzz_trial_free(found);
                *found = trials[i];
            } else {
                fuzz_trial_free(&trials[i]);
            }
        }
        free(trials);
        size = 2 * ran + SHORTEST_BATCH;
    }
    return stop;
}

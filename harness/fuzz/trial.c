#include "trial.h"

#include "../runner/execution/process.h"

#include <stdlib.h>

/* Far more than a program can rightly log. */
enum {
    EVENT_LIMIT = 2000
};

typedef struct side {
    struct process process;
    fuzz_trace *traces;
    size_t count, begun, ended;
} side;

/* The last program that began, or the first. */
static fuzz_trace *current(const side *self) {
    return &self->traces[self->begun ? self->begun - 1 : 0];
}

static void overhear(void *data, const struct line *line) {
    excerpt_add(&current(data)->diagnostics, line->text);
}

static void hear(void *data, const struct line *line) {
    side *self = data;
    struct message message = message_parse(line);
    if (message.kind == MESSAGE_DIAGNOSTIC || message.kind == MESSAGE_MALFORMED) {
        overhear(self, line);
        if (message.kind == MESSAGE_MALFORMED && !current(self)->fate)
            current(self)->fate = copy("printed a line that breaks the protocol");
    } else if (message.kind == MESSAGE_BEGIN && self->begun < self->count) {
        self->begun++;
        process_extend(&self->process);
    } else if (message.kind == MESSAGE_END) {
        self->ended++;
    } else if (message.kind == MESSAGE_EVENT && self->begun > 0) {
        struct log *log = &current(self)->log;
        if (log->count < EVENT_LIMIT)
            log_add(log, &message.event);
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
    };
    struct strings command = implementation_command(&pair->sides[which], ids);
    process_start(&self->process, &command);
    strings_free(&command);
}

/* A process that failed, or left programs unfinished, is charged to the last one that began. */
static void conclude(side *self) {
    if (!current(self)->fate && (!process_succeeded(&self->process) || self->ended != self->count))
        current(self)->fate = process_fate(&self->process);
}

static void trace_free(fuzz_trace *trace) {
    log_free(&trace->log);
    free(trace->fate);
    excerpt_free(&trace->diagnostics);
    *trace = (fuzz_trace){0};
}

void fuzz_finding_free(fuzz_finding *finding) {
    for (int which = 0; which < FUZZ_SIDES; which++)
        trace_free(&finding->traces[which]);
}

static bool agree(const fuzz_trace *a, const fuzz_trace *b) {
    return !a->fate && !b->fate && log_equal(&a->log, &b->log);
}

bool fuzz_try(const fuzz_pair *pair, const fuzz_program *programs, size_t count,
              fuzz_finding *finding) {
    if (count == 0)
        return false;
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
    conclude(&sides[FUZZ_STANDARD]);
    conclude(&sides[FUZZ_TESTED]);

    size_t first = 0;
    while (first < count &&
           agree(&sides[FUZZ_STANDARD].traces[first], &sides[FUZZ_TESTED].traces[first]))
        first++;
    if (first < count) {
        fuzz_finding_free(finding);
        finding->index = first;
    }
    for (int which = 0; which < FUZZ_SIDES; which++) {
        for (size_t i = 0; i < count; i++) {
            if (i == first)
                finding->traces[which] = sides[which].traces[i];
            else
                trace_free(&sides[which].traces[i]);
        }
        free(sides[which].traces);
    }
    return first < count;
}

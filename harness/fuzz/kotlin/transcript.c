#include "transcript.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOG_LIMIT = 1100,
    MANNERS = MANNER_SUSPENDING + 1
};

void kotlin_verdict_free(kotlin_verdict *verdict) {
    free(verdict->symptom);
    free(verdict->output);
    free(verdict->expected);
    free(verdict->got);
    *verdict = (kotlin_verdict){0};
}

void kotlin_log_add(struct strings *log, const char *line) {
    if (log->count < LOG_LIMIT)
        strings_take(log, copy(line));
}

char *kotlin_log_text(const struct strings *log) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < log->count; i++)
        fprintf(out, "%s\n", log->items[i]);
    return buffer_close(&buffer);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* What is wrong with the log's end, whatever the twin printed; or NULL. No program throws anything
 * but `boom` and `own`. */
static char *plainly_wrong(const char *log) {
    const char *feed = *log ? memrchr(log, '\n', strlen(log) - 1) : NULL;
    const char *last = feed ? feed + 1 : log;
    if (!*last || starts_with(last, "note "))
        return copy("never completes");
    if (starts_with(last, "Success(") || strstr(last, "Exception: boom)") ||
        strstr(last, "Exception: own)"))
        return NULL;
    const char *name = last + strcspn(last, "(") + 1;
    return format("throws %.*s", (int)strcspn(name, ":)\n"), name);
}

bool kotlin_log_is_wrong(const char *log) {
    char *wrong = plainly_wrong(log);
    bool found = wrong != NULL;
    free(wrong);
    return found;
}

/* Takes the symptom. */
static void differ(transcript *self, enum kotlin_gravity gravity, char *symptom) {
    kotlin_verdict *verdict = &self->verdicts[self->ended];
    bool plain = self->ways > 0 && self->way.manner == MANNER_PLAIN;
    if (gravity > verdict->gravity) {
        kotlin_verdict_free(verdict);
        *verdict =
            (kotlin_verdict){RESULT_DIFFERED,
                             format("%s%s", symptom, plain ? " without `suspend`" : ""),
                             .way = self->ways ? self->way : (kotlin_way){MANNER_SUSPENDING, 0},
                             .expected = self->expected && !plain ? copy(self->expected) : NULL,
                             .got = kotlin_log_text(&self->log),
                             .gravity = gravity};
    }
    free(symptom);
}

static void end_way(transcript *self) {
    if (self->ways == 0)
        return;
    char *text = kotlin_log_text(&self->log);
    char *wrong = plainly_wrong(text);
    if (wrong)
        differ(self, GRAVITY_OUTCOME, wrong);
    if (self->way.manner == MANNER_PLAIN) {
        free(self->expected);
        self->expected = text;
    } else {
        if (strcmp(text, self->expected) != 0)
            differ(self, GRAVITY_OUTPUT, copy("prints something else"));
        free(text);
    }
    strings_free(&self->log);
}

static bool is_mark(const char *line, char *wanted) {
    bool same = strcmp(line + strlen(SOURCE_MARK), wanted) == 0;
    free(wanted);
    return same;
}

/* A mark counts only in its turn. So a program that skips a way never ends, and cannot agree. */
bool transcript_hear(void *data, const char *line) {
    transcript *self = data;
    kotlin_way next = {(enum kotlin_manner)(self->ways % MANNERS),
                       (unsigned)(self->ways / MANNERS)};
    if (self->ended == self->count)
        return false;
    if (!starts_with(line, SOURCE_MARK)) {
        if (self->ways > 0)
            kotlin_log_add(&self->log, line);
    } else if (!self->begun) {
        return self->begun = is_mark(line, format("begin %zu", self->ended));
    } else if (is_mark(line, format("way %d %u", next.manner, next.failing))) {
        end_way(self);
        self->way = next;
        self->ways++;
    } else if (next.manner == MANNER_PLAIN && self->ways > 0 && is_mark(line, copy("end"))) {
        end_way(self);
        if (self->verdicts[self->ended].result == RESULT_UNTRIED)
            self->verdicts[self->ended].result = RESULT_AGREED;
        self->ended++;
        self->begun = false;
        self->ways = 0;
    }
    return false;
}

static const char *symptom_of(const transcript *self, const kotlin_call *call) {
    if (call->ending == ENDING_SUCCESS)
        return "exits early";
    if (call->compiling)
        return call->ending == ENDING_HANG ? "hangs the compiler" : "crashes the compiler";
    if (call->ending == ENDING_HANG)
        return "hangs";
    return self->begun || self->ended ? "crashes" : "does not load";
}

void transcript_blame(transcript *self, const kotlin_call *call) {
    const char *symptom = symptom_of(self, call);
    if (self->ended) { /* It failed on the way out. */
        free(self->expected);
        self->expected = NULL;
    }
    self->ended = 0;
    differ(self, GRAVITY_PROCESS, copy(symptom));
    self->verdicts->output = format("%sThe command %s.\n", call->output, call->fate);
}

void transcript_free(transcript *self) {
    strings_free(&self->log);
    free(self->expected);
}

/* Reads what a batch prints, and holds each way of a program to its twin without `suspend`. */
#ifndef KCTS_FUZZ_KOTLIN_TRANSCRIPT_H
#define KCTS_FUZZ_KOTLIN_TRANSCRIPT_H

#include "compiler.h"
#include "source.h"

enum kotlin_result {
    RESULT_UNTRIED,
    RESULT_AGREED,
    RESULT_REJECTED,
    RESULT_DIFFERED
};

/* Of a difference. A mild one must not hide a graver one in the same program. */
enum kotlin_gravity {
    GRAVITY_NONE,
    GRAVITY_OUTPUT,  /* It prints something else. */
    GRAVITY_OUTCOME, /* It never completes, or throws what no program throws. */
    GRAVITY_PROCESS  /* A command crashes, hangs or exits early. */
};

typedef struct kotlin_verdict {
    enum kotlin_result result;
    char *symptom; /* Such as "hangs", or the compiler's reason to reject. */
    char *output;  /* The commands' own, if they failed; or NULL. */
    /* The first of the ways that went most wrong. The plain one has nothing to expect. */
    kotlin_way way;
    char *expected; /* Whole lines; NULL if the plain twin did not get to print them. */
    char *got;
    enum kotlin_gravity gravity;
} kotlin_verdict;

void kotlin_verdict_free(kotlin_verdict *verdict);

/* Set `verdicts`, which must be zeroed, and `count`; zero the rest. */
typedef struct transcript {
    kotlin_verdict *verdicts;
    size_t count;
    size_t ended; /* The programs before this have their verdicts. */
    bool begun;   /* Whether the next one is running. */
    size_t ways;  /* How many of its ways have begun. */
    kotlin_way way;
    struct strings log;
    char *expected;
} transcript;

/* A kotlin_listener. */
bool transcript_hear(void *data, const char *line);
/* Gives a batch's only program the verdict for a run that did not end well. */
void transcript_blame(transcript *self, const kotlin_call *call);
void transcript_free(transcript *self);

/* Adds a line to a log, unless that is far longer than a correct program's. */
void kotlin_log_add(struct strings *log, const char *line);
/* The lines, each with its line feed. The caller frees them. */
char *kotlin_log_text(const struct strings *log);
/* Whether such a text ends as no generated program can: with no result, or a foreign exception. */
bool kotlin_log_is_wrong(const char *log);

#endif

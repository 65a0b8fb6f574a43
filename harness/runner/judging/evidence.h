/* What an implementation tells of a case beyond its events: exceptions, and where it stopped. */
#ifndef KCTS_RUNNER_EVIDENCE_H
#define KCTS_RUNNER_EVIDENCE_H

#include "../base/util.h"
#include "log.h"

enum {
    EXCEPTION_LIMIT = 16,
    FRAME_LIMIT = 64,
    EVIDENCE_TEXT_LIMIT = 1000
};

struct site {
    char *entry;          /* CAPABILITY.ENTRY, or null. */
    struct strings stack; /* Innermost first. */
};

struct exception {
    char *name; /* As the log has it, such as Throwable#1. */
    char *text; /* Class: message */
    struct site site;
};

/* Zeroed, it is empty. */
struct evidence {
    struct exception *exceptions;
    size_t exception_count;
    bool stopped;
    struct site stop;
    enum {
        FRAMES_UNWANTED,
        FRAMES_OF_EXCEPTION,
        FRAMES_OF_STOP
    } frames; /* Whose stack the next frame continues. */
};

/* These copy their strings. An entry of "-" is none. What is past a limit is dropped. */
void evidence_exception(struct evidence *evidence, const char *name, const char *entry,
                        const char *text);
void evidence_stop(struct evidence *evidence, const char *entry);
void evidence_frame(struct evidence *evidence, const char *frame);

/* Whether the event's detail names the exception. */
bool exception_is_in(const struct exception *exception, const struct event *event);

/* Whether an exception's text is that of a LinkageError. Then code could not be loaded, which says
 * nothing of the rule that it was to test. */
bool is_linkage_error(const char *text);
/* The first such exception, or null. */
const struct exception *evidence_linkage_error(const struct evidence *evidence);

/* Calls `visit` with each stack. */
void evidence_stacks(struct evidence *evidence, void (*visit)(struct strings *stack, void *data),
                     void *data);
void evidence_free(struct evidence *evidence);

#endif

/* Follows the output of one process, or one log file, and judges the cases asked of it. */
#ifndef KCTS_RUNNER_SESSION_H
#define KCTS_RUNNER_SESSION_H

#include "attempt.h"
#include "protocol.h"

/* Set the fields down to `data`, zero the rest, and ask for cases with `session_ask`. */
struct session {
    const struct catalog *catalog;
    bool allow_unasked; /* Other cases of the catalog may appear, and are passed over. */
    bool tracing;       /* Keep each case's trace lines, with its events among them. */
    bool exploring;     /* The process is kcts-explorer. */
    /* Called, if set, when a case opens, when it closes, and now and then as it is explored. */
    void (*on_progress)(void *data, const struct attempt *attempt);
    void *data;

    struct attempt *attempts;
    size_t count;
    struct attempt *current; /* Open, or the last to close; null before the first. */
    bool passing_over;       /* The lines now arriving belong to no case that is being judged. */
    bool strayed;            /* It reported a case of the corpus that was not asked for. */
    bool traced;             /* A trace line has come. */
    struct hello hello;
    char *refusal;           /* Why this output cannot be judged at all, or null. */
    char *problem;           /* The first breach of the protocol that is no case's, or null. */
    struct excerpt preamble; /* Diagnostics before the first case, which then takes them. */
};

/* Only before the first line. */
void session_ask(struct session *session, const struct test_case *test);

/* Line handlers, with the session as their data, for standard output and standard error. */
void session_line(void *data, const struct line *line);
void session_diagnostic(void *data, const struct line *line);
/* For standard output once the process has been told to end: only where it stopped counts. */
void session_last_words(void *data, const struct line *line);

/* The case that has begun and not ended, or null. */
struct attempt *session_open_case(const struct session *session);
/* Gives the verdict, and the diagnostics so far, to the first case, when none has begun. */
void session_blame_first(struct session *session, enum verdict verdict, char *fault);
void session_free(struct session *session);

#endif

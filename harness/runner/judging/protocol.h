/* The syntax of the line protocol: see docs/protocol.md. */
#ifndef KCTS_RUNNER_PROTOCOL_H
#define KCTS_RUNNER_PROTOCOL_H

#include "../base/lines.h"
#include "../base/util.h"
#include "log.h"

enum message_kind {
    MESSAGE_DIAGNOSTIC,
    MESSAGE_MALFORMED,
    MESSAGE_HELLO,
    MESSAGE_BEGIN,
    MESSAGE_EVENT,
    MESSAGE_ROUND,
    MESSAGE_CONTESTED,
    MESSAGE_LEAKED,
    MESSAGE_END,
    MESSAGE_UNKNOWN,
    MESSAGE_UNSUPPORTED,
    MESSAGE_INVALID,
    MESSAGE_EXCEPTION,
    MESSAGE_STOPPED,
    MESSAGE_STACK,
    MESSAGE_TRACE,
    MESSAGE_EXPLORE,
    MESSAGE_SWEEP
};

struct message {
    enum message_kind kind;
    const char *argument; /* A case's id, the fields of a hello, or a line's TEXT or N. */
    const char *name;     /* Of an exception, or the word after `explore`. */
    const char *entry;
    struct event event;
    char *storage; /* Holds the strings above. */
};

struct message message_parse(const struct line *line);
void message_free(struct message *message);

/* What an implementation says of itself. Zeroed, nothing has been heard: `name` is null. */
struct hello {
    char *name, *version;
    char *release; /* Of kcts, that it was made for. Null stands for 1.0. */
    bool twins;    /* It runs the Kotlin twins, not the C machines. */
    bool cut;      /* Its list of capabilities has lost its end, so it rules out no case. */
    struct strings capabilities, emulated;
    struct strings libraries; /* Each is NAME:VERSION. */
    struct strings without;   /* The features that the port behind a driver lacks. */
};

/* Fills a zeroed hello, keeping only the capabilities in `known`. Returns null, or else leaves
 * the hello zeroed and returns what is wrong, which the caller frees. */
char *hello_parse(struct hello *hello, const char *fields, const struct strings *known);
/* Null, unless the two are of different implementations: then it says so, for the caller to free.
 */
char *hello_conflict(const struct hello *a, const struct hello *b);
/* Whether the implementation was made before this release, which may be null for 1.0. */
bool hello_predates(const struct hello *hello, const char *release);
/* Adds the capabilities of `from`, and its identity if `into` has none. */
void hello_merge(struct hello *into, const struct hello *from);
void hello_free(struct hello *hello);

#endif

/*
 * The programs of the differential fuzzer. The runner makes and shrinks them; the host runs them.
 *
 * A program is a tree of operations, stored in the order in which it reads: an operation's body is
 * the deeper operations that follow it. As text it is one word:
 *     launch(first,default,own-job){delay(2)};run;cancel(0,no-cause)
 */
#ifndef FUZZ_PROGRAM_H
#define FUZZ_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* A case id that starts with this is a program. */
#define FUZZ_ID_PREFIX "fuzz:"
/* The value of a suspend function that had nothing to act on. */
#define FUZZ_SKIPPED "skipped"

enum {
    FUZZ_MAX_OPERATIONS = 24,
    FUZZ_MAX_ARGUMENTS = 3,
    FUZZ_TEXT_SIZE = 2048 /* holds any program's text, and any list of words */
};

typedef enum fuzz_code {
    FUZZ_START,
    FUZZ_RESUME,
    FUZZ_CANCEL_CONTINUATION,
    FUZZ_LAUNCH,
    FUZZ_ASYNC,
    FUZZ_JOB,
    FUZZ_COMPLETE,
    FUZZ_CANCEL,
    FUZZ_START_JOB,
    FUZZ_ON_COMPLETION,
    FUZZ_STATES,
    FUZZ_SUPPRESSED,
    FUZZ_RUN,
    FUZZ_RUN_ALL,
    FUZZ_ADVANCE,
    FUZZ_THROW,
    FUZZ_CALL,
    FUZZ_TRY,
    FUZZ_SUSPEND,
    FUZZ_YIELD,
    FUZZ_DELAY,
    FUZZ_JOIN,
    FUZZ_AWAIT,
    FUZZ_SCOPE,
    FUZZ_WITH_CONTEXT,
    FUZZ_TIMEOUT,
    FUZZ_ENSURE_ACTIVE,
    FUZZ_CODE_COUNT
} fuzz_code;

/* The meanings of arguments. Each is in the order of its words in language.c. */
enum fuzz_way {
    FUZZ_OR_RETURN,
    FUZZ_CREATE_UNINTERCEPTED,
    FUZZ_CREATE,
    FUZZ_START_COROUTINE
};
enum fuzz_context {
    FUZZ_INHERITED,
    FUZZ_INTERCEPTOR,
    FUZZ_FIRST,
    FUZZ_SECOND,
    FUZZ_UNCONFINED,
    FUZZ_NON_CANCELLABLE
};
enum fuzz_parent {
    FUZZ_OWN_JOB,
    FUZZ_NO_PARENT,
    FUZZ_NEWEST_JOB
};
enum fuzz_outcome {
    FUZZ_VALUE,
    FUZZ_ERROR,
    FUZZ_CANCELLATION,
    FUZZ_UNDISPATCHED,
    FUZZ_ON_CANCELLATION
};
enum fuzz_suspension {
    FUZZ_RAW,
    FUZZ_INTERCEPTED,
    FUZZ_SAFE,
    FUZZ_CANCELLABLE
};
enum fuzz_job {
    FUZZ_PLAIN,
    FUZZ_SUPERVISOR,
    FUZZ_DEFERRED
};

/* Where an operation may stand: a set of these. */
enum fuzz_place {
    FUZZ_TOP = 1,       /* in no body */
    FUZZ_CALLBACK = 2,  /* in a body that cannot suspend */
    FUZZ_COROUTINE = 4, /* in a body that can */
    FUZZ_ANYWHERE = 7
};

typedef struct fuzz_choice {
    const char *word;
    const char
        *needs; /* the entries that it may call, as `capability.entry`, with spaces between */
} fuzz_choice;

typedef struct fuzz_form {
    const char *word;
    const char *needs;
    unsigned places;
    unsigned body;   /* the place that its body is, or 0 if it has none */
    unsigned weight; /* how often the generator picks it */
    const fuzz_choice *arguments[FUZZ_MAX_ARGUMENTS]; /* each list ends at a NULL word */
} fuzz_form;

extern const fuzz_form fuzz_forms[FUZZ_CODE_COUNT];

typedef struct fuzz_operation {
    fuzz_code code;
    int depth;
    int arguments[FUZZ_MAX_ARGUMENTS];
} fuzz_operation;

typedef struct fuzz_program {
    int length;
    fuzz_operation operations[FUZZ_MAX_OPERATIONS];
} fuzz_program;

typedef struct fuzz_text {
    char text[FUZZ_TEXT_SIZE];
} fuzz_text;

/* language.c */

/* The index that follows an operation's body. */
int fuzz_end_of(const fuzz_program *program, int index);
/* Whether each operation stands where it may. */
bool fuzz_is_valid(const fuzz_program *program);
/* The capabilities that the program needs, separated by spaces. */
fuzz_text fuzz_needs(const fuzz_program *program);
/* Whether a list of needs has this entry, or this capability or an entry of it. */
bool fuzz_mentions(const char *needs, const char *name);

/* text.c */

void fuzz_append(fuzz_text *to, const char *text);
fuzz_text fuzz_format(const fuzz_program *program);
/* One numbered operation a line, as the log refers to them. */
void fuzz_print(FILE *out, const fuzz_program *program);
/* Returns NULL, or the cause and in *rest the place of the error. White space is ignored. */
const char *fuzz_parse(const char *text, fuzz_program *program, const char **rest);

#endif

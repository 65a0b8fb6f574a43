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
    FUZZ_MAX_RUNS = 6,    /* of one operation, so that a program which feeds itself ends */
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
    FUZZ_AWAIT_ALL,
    FUZZ_JOIN_ALL,
    FUZZ_AWAIT_CANCELLATION,
    FUZZ_CANCEL_AND_JOIN,
    FUZZ_CANCEL_CHILDREN,
    FUZZ_GET_COMPLETED,
    FUZZ_CHANNEL,
    FUZZ_PRODUCE,
    FUZZ_SEND,
    FUZZ_RECEIVE,
    FUZZ_CONSUME_EACH,
    FUZZ_AWAIT_CLOSE,
    FUZZ_TRY_SEND,
    FUZZ_TRY_RECEIVE,
    FUZZ_CLOSE,
    FUZZ_CANCEL_CHANNEL,
    FUZZ_ON_CLOSE,
    FUZZ_SELECT,
    FUZZ_ON_SEND,
    FUZZ_ON_RECEIVE,
    FUZZ_ON_JOIN,
    FUZZ_ON_AWAIT,
    FUZZ_ON_TIMEOUT,
    FUZZ_MUTEX,
    FUZZ_LOCK,
    FUZZ_WITH_LOCK,
    FUZZ_TRY_LOCK,
    FUZZ_UNLOCK,
    FUZZ_SEMAPHORE,
    FUZZ_ACQUIRE,
    FUZZ_WITH_PERMIT,
    FUZZ_TRY_ACQUIRE,
    FUZZ_RELEASE,
    FUZZ_FLOW,
    FUZZ_FLOW_OF,
    FUZZ_CHANNEL_FLOW,
    FUZZ_AS_FLOW,
    FUZZ_TRANSFORM,
    FUZZ_EACH,
    FUZZ_TAKE,
    FUZZ_CANCELLABLE_FLOW,
    FUZZ_ON,
    FUZZ_RETRY,
    FUZZ_BUFFER,
    FUZZ_FLOW_ON,
    FUZZ_MERGE,
    FUZZ_PAIR,
    FUZZ_FLAT_MAP,
    FUZZ_TIMED,
    FUZZ_EMIT,
    FUZZ_COLLECT,
    FUZZ_FIRST_VALUE,
    FUZZ_LAUNCH_IN,
    FUZZ_PRODUCE_IN,
    FUZZ_SHARED_FLOW,
    FUZZ_STATE_FLOW,
    FUZZ_EMIT_TO,
    FUZZ_TRY_EMIT,
    FUZZ_COMPARE_AND_SET,
    FUZZ_RESET_REPLAY,
    FUZZ_SUBSCRIPTION_COUNT,
    FUZZ_SHARE_IN,
    FUZZ_STATE_IN,
    FUZZ_CODE_COUNT
} fuzz_code;

/* The meanings of arguments. Each is in the order of its words in language.c. Those that only one
 * file of the interpreter knows are in that file. */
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

/* Where an operation stands: one of the first four, and any of the rest. */
enum fuzz_place {
    FUZZ_TOP = 1,       /* in no body */
    FUZZ_CALLBACK = 2,  /* in a body that cannot suspend */
    FUZZ_COROUTINE = 4, /* in a body that can */
    FUZZ_CLAUSE = 8,    /* in a select */
    FUZZ_ANYWHERE = FUZZ_TOP | FUZZ_CALLBACK | FUZZ_COROUTINE,

    /* A wait that no cancellation can end might never end, and would leak. */
    FUZZ_UNSHIELDED = 16, /* not under NonCancellable */
    FUZZ_IN_JOB = 32,     /* in a coroutine that the clean-up can cancel */
    FUZZ_IN_EMITTER = 64, /* in a body that has a collector, or a producer's channel */
    FUZZ_CONDITIONS = FUZZ_UNSHIELDED | FUZZ_IN_JOB | FUZZ_IN_EMITTER
};

/* A program draws on the first family and on a few of the others. */
enum fuzz_family {
    FUZZ_OF_CORE,
    FUZZ_OF_HELPERS,
    FUZZ_OF_CHANNELS,
    FUZZ_OF_SELECT,
    FUZZ_OF_LOCKS,
    FUZZ_OF_FLOWS,
    FUZZ_OF_COLLECTING,
    FUZZ_OF_HOT_FLOWS
};

/* What operations make for others to use: a set of these. */
enum fuzz_goods {
    FUZZ_JOBS = 1,
    FUZZ_CHANNELS = 2,
    FUZZ_MUTEXES = 4,
    FUZZ_SEMAPHORES = 8,
    FUZZ_FLOWS = 16,
    FUZZ_HOT = 32
};

typedef struct fuzz_choice {
    const char *word;
    const char
        *needs; /* the entries that it may call, as `capability.entry`, with spaces between */
} fuzz_choice;

typedef struct fuzz_form {
    const char *word;
    const char *needs;
    uint16_t places; /* any of those that it names, with all of the conditions */
    uint16_t body;   /* the place that its body is, or 0 if it has none */
    unsigned weight; /* how often the generator picks it */
    const fuzz_choice *arguments[FUZZ_MAX_ARGUMENTS]; /* each list ends at a NULL word */
    enum fuzz_family family;
    unsigned makes, uses; /* the generator puts a user only after a maker */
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

/* program.c */

/* The index that follows an operation's body. */
int fuzz_end_of(const fuzz_program *program, int index);
/* The place of the body of an operation that stands in `place`. */
unsigned fuzz_place_in(const fuzz_operation *operation, unsigned place);
bool fuzz_may_stand(fuzz_code code, unsigned place);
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

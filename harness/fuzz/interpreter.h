/*
 * Runs a program through the case API, on one thread and on the case's clock, so that its log
 * depends on the runtime alone. An operation that has nothing to act on does nothing.
 */
#ifndef FUZZ_INTERPRETER_H
#define FUZZ_INTERPRETER_H

#include "program.h"

#include <case.h>

/* interpreter.c */

/* The scenario: runs fuzz_world.program, and then lets whatever it left come to an end. */
void fuzz_run(void);
/* The state machine of the body of operation f->n. */
k_body fuzz_body;
/* Runs the body of an operation that cannot suspend. `context` may be NULL. */
void fuzz_run_callback(int index, k_ref context);

/* world.c: what the program has made so far. */

typedef struct fuzz_made {
    k_ref object;
    fuzz_code code; /* of the operation that made it */
    int kind;       /* that operation's first argument */
    k_ref context;  /* a continuation's, or NULL */
    bool settled;   /* resumed, or for a job cancelled by the clean-up */
} fuzz_made;

/* No operation runs twice, so each makes at most one of each. */
typedef struct fuzz_list {
    int count;
    fuzz_made items[FUZZ_MAX_OPERATIONS];
} fuzz_list;

extern struct fuzz_world {
    fuzz_program program;
    bool has_contexts, has_clock; /* whether the program needs `context`, and `delay` */
    fuzz_list continuations, jobs, exceptions;
    /* Each is made at its first use. The two dispatchers share the case's queue and clock. */
    k_ref interceptor, first, second;
} fuzz_world;

void fuzz_prepare_world(void);
const fuzz_operation *fuzz_operation_at(int index);
/* The kind of the events of an operation, such as `3:delay`. */
fuzz_text fuzz_label(int index, const char *suffix);
fuzz_made *fuzz_record(fuzz_list *list, int index, k_ref object);
/* Counts back from the newest among those that `fits` accepts, round and round. NULL if none. */
fuzz_made *fuzz_pick(fuzz_list *list, int back, bool (*fits)(const fuzz_made *made));
/* What `choice` adds to a context. NULL for FUZZ_INHERITED. */
k_ref fuzz_element(int choice);
/* The context's interceptor, or NULL. */
k_ref fuzz_interceptor_in(k_ref context);
/* Whether it is `first` or `second`. */
bool fuzz_is_queued(k_ref interceptor);
/* A value or a new exception that bears the operation's number. */
k_result fuzz_outcome(int index, int choice);

/* actions.c: the operations that cannot suspend. Each logs its own outcome. */
void fuzz_act(int index, k_ref context);

/* suspensions.c: those that can, in the frame `caller`. */
k_result fuzz_call(int index, k_ref caller);

#endif

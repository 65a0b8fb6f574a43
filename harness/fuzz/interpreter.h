/*
 * Runs a program through the case API, on one thread and on the case's clock, so that its log
 * depends on the runtime alone. An operation that has nothing to act on does nothing.
 */
#ifndef FUZZ_INTERPRETER_H
#define FUZZ_INTERPRETER_H

#include "program.h"

#include <case.h>

/* Where `emit` sends its value. */
typedef struct fuzz_outlet {
    k_ref target;
    bool is_channel; /* or else it is a FlowCollector */
} fuzz_outlet;

/* An operation as it runs. */
typedef struct fuzz_site {
    int index;
    fuzz_code code;
    const int *arguments;
    k_ref context;       /* may be NULL */
    k_ref caller;        /* NULL where it cannot suspend */
    fuzz_outlet *outlet; /* or NULL */
} fuzz_site;

/* interpreter.c */

/* The scenario: runs fuzz_world.program, and then lets whatever it left come to an end. */
void fuzz_run(void);
/* The state machine of the body of operation f->n. f->data is its outlet. */
k_body fuzz_body;
/* Runs the body of an operation that cannot suspend. `context` may be NULL. */
void fuzz_run_callback(int index, k_ref context);

/* Counts a run of the operation, and returns false if it has had its share. */
bool fuzz_take_turn(int index);
fuzz_site fuzz_site_of(int index, k_ref context);

/* lambdas.c: bodies as the lambdas of operators. */

typedef struct fuzz_lambda {
    enum {
        FUZZ_NO_RECEIVER,
        FUZZ_COLLECTOR,
        FUZZ_PRODUCER
    } receiver;
    size_t parameters;                          /* after the receiver */
    void (*log)(const char *kind, k_ref value); /* for each of them; by default k_log_value */
    enum {
        FUZZ_GIVES_UNIT,
        FUZZ_GIVES_NUMBER,
        FUZZ_GIVES_VERDICT, /* false for each second call */
        FUZZ_GIVES_CONSTANT
    } gives;
    k_ref constant;
    fuzz_outlet *outlet; /* unless it has a receiver */
    int calls;
    int most_calls; /* after which it throws; 0 for no limit */
} fuzz_lambda;

/* The body of the site's operation. The fields of a fuzz_lambda follow by name. */
#define FUZZ_LAMBDA(site, ...) fuzz_function((site)->index, (fuzz_lambda){__VA_ARGS__})
k_ref fuzz_function(int index, fuzz_lambda lambda);
/* An ordinary lambda that runs the body. The first logs its argument. */
const kcts_lambda *fuzz_handler(int index);
const kcts_lambda *fuzz_action(int index);

/* world.c: what the program has made so far. */

typedef struct fuzz_made {
    k_ref object;
    int index;      /* of the operation that made it */
    fuzz_code code; /* that operation's */
    int kind;       /* that operation's first argument */
    k_ref context;  /* a continuation's, or NULL */
    bool settled;   /* resumed, or for a job cancelled by the clean-up */
    /* Kept away from what the JVM gets wrong: a channel that drops, a shared flow with no buffer,
     * or a flow that merges. */
    bool is_fragile;
    int joins;       /* how many merges, pairs and flat-maps a flow is made of */
    bool is_blocked; /* such a shared flow, by an emission that waits or has failed */
} fuzz_made;

enum {
    FUZZ_MAX_MADE = FUZZ_MAX_OPERATIONS * FUZZ_MAX_RUNS
};

/* Each run of an operation makes at most one of each. */
typedef struct fuzz_list {
    int count;
    fuzz_made items[FUZZ_MAX_MADE];
} fuzz_list;

extern struct fuzz_world {
    fuzz_program program;
    bool has_contexts, has_clock; /* whether the program needs `context`, and `delay` */
    /* The waits of a loop inside the JVM's library share a continuation too, so no child may join
     * its job between two of them. These say which operations run there, and whether any can. */
    bool is_in_loop[FUZZ_MAX_OPERATIONS], has_loops;
    int runs[FUZZ_MAX_OPERATIONS];
    fuzz_list continuations, jobs, exceptions, channels, mutexes, semaphores, flows;
    /* Each is made at its first use. The two dispatchers share the case's queue and clock. */
    k_ref interceptor, first, second, owners[2];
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
/* Whether the site's coroutine is on one of those two. Elsewhere, time would be real. */
bool fuzz_is_on_queue(const fuzz_site *site);
/* A number that tells the operation, and which of its runs this is: 3, 103, 203. */
k_ref fuzz_number(int index);
/* That number, or a new exception that bears it. */
k_result fuzz_outcome(int index, int choice);
/* Such an exception if the site's second argument asks for a cause, or else NULL. */
k_ref fuzz_cause(const fuzz_site *site, int choice);
/* The value of an operation that has nothing to act on. */
k_result fuzz_skipped(void);
bool fuzz_is_deferred(const fuzz_made *job);

/*
 * Each family has a function for its operations that cannot suspend, which log their own outcomes,
 * and one for those that can.
 */

/* actions.c, suspensions.c */
void fuzz_act(const fuzz_site *site);
k_result fuzz_call(const fuzz_site *site);
/* A builder's context. */
k_ref fuzz_scope(const fuzz_site *site, int context, int parent);
void fuzz_record_job(int index, k_ref job);

/* helpers.c */
void fuzz_act_as_helper(const fuzz_site *site);
k_result fuzz_call_helper(const fuzz_site *site);

/* channels.c */
void fuzz_act_on_channel(const fuzz_site *site);
k_result fuzz_call_channel(const fuzz_site *site);
int64_t fuzz_capacity(int choice);
/* Whether the site may wait to send to the channel, which is NULL for a producer's own. */
bool fuzz_may_send(const fuzz_site *site, const fuzz_made *channel);

/* select.c */
k_result fuzz_call_select(const fuzz_site *site);

/* locks.c */
void fuzz_act_on_lock(const fuzz_site *site);
k_result fuzz_call_lock(const fuzz_site *site);
void fuzz_log_locks(const char *kind);

/* flows.c, collecting.c, hot_flows.c */
void fuzz_make_flow(const fuzz_site *site);
/* Logs the outcome. Returns the flow's record, or NULL if it was refused. */
fuzz_made *fuzz_record_flow(const fuzz_site *site, k_result made);
void fuzz_start_collecting(const fuzz_site *site);
k_result fuzz_call_collecting(const fuzz_site *site);
void fuzz_act_on_hot_flow(const fuzz_site *site);
k_result fuzz_call_hot_flow(const fuzz_site *site);
bool fuzz_is_hot(const fuzz_made *flow);

#endif

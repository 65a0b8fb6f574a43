/* All that the models know. It is plain data, which the runner copies and compares. */
#ifndef KCTS_MODEL_STATE_H
#define KCTS_MODEL_STATE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_CALLS = 300,
    MOST_NODES = 4,
    MOST_STAGES = 6,
    MOST_ORDERS = 8
};

/* The least thing that can be seen: a word, a number, or the exception that a call made. */
typedef uint16_t atom;
#define NUMBER(n) ((atom)(1000 + (n)))
#define ERROR(n) ((atom)(2000 + (n)))

/* X(name, how a program prints it) */
#define WORDS(X)                                                                                   \
    X(UNIT, "unit")                                                                                \
    X(IS_TRUE, "true")                                                                             \
    X(IS_FALSE, "false")                                                                           \
    X(IS_NULL, "null")                                                                             \
    X(FAILED, "failed")                                                                            \
    X(CLOSED, "closed")                                                                            \
    X(FIRST_CLAUSE, "first-clause")                                                                \
    X(SECOND_CLAUSE, "second-clause")                                                              \
    X(BEGAN, "began")                                                                              \
    X(CLEANED_UP, "cleaned-up")                                                                    \
    X(NEW_JOB, "new")                                                                              \
    X(ACTIVE_JOB, "active")                                                                        \
    X(CANCELLING_JOB, "cancelling")                                                                \
    X(COMPLETED_JOB, "completed")                                                                  \
    X(CANCELLED_JOB, "cancelled")                                                                  \
    X(CANCELLATION, "CancellationException")                                                       \
    X(ILLEGAL_ARGUMENT, "IllegalArgumentException")                                                \
    X(ILLEGAL_STATE, "IllegalStateException")                                                      \
    X(CLOSED_SEND, "ClosedSendChannelException")                                                   \
    X(CLOSED_RECEIVE, "ClosedReceiveChannelException")                                             \
    X(NO_SUCH_ELEMENT, "NoSuchElementException")                                                   \
    X(OTHER_EXCEPTION, "Throwable")

#define WORD_NAME(name, text) name,
enum {
    NOTHING,
    WORDS(WORD_NAME) WORD_COUNT
};

/* Who sees something, other than a call. */
enum listener {
    UNDELIVERED = MOST_CALLS + 1, /* onUndeliveredElement */
    CLOSE_HANDLER,
    EXCEPTION_HANDLER,
    DISPATCHER /* A task has thrown, which no model allows. */
};

struct outcome {
    atom parts[3];
};

/* One operation of a sequence. Its number is also the element that it sends or emits. */
typedef struct call {
    const struct operation *operation;
    const char *rule; /* by which it waits, or by which it was served */
    int16_t number, arguments[2], target;
    int16_t ticket; /* Of two that wait, the one with the lower came first. */
    int16_t claim;  /* Two operations with the same claim make no pair. */
    enum __attribute__((packed)) {
        ENDED,
        RUNNING,
        WAITING,
        SERVED,
        DISMISSED, /* It was cancelled while it waited. */
        HELD       /* Its block waits to be let go. */
    } status;
    bool is_cancelled, began_in_this_race;
    struct outcome outcome;
    atom element;   /* that it carries */
    atom thrown_in; /* into its block */
    union {
        int16_t position; /* of a shared flow's subscriber: the index of its next value */
        atom last_taken;  /* of a state flow's */
    };
    bool is_listening; /* as a subscriber, or as a handler */
} call;

enum overflow {
    SUSPEND,
    DROP_OLDEST,
    DROP_LATEST
};

struct channel {
    int capacity, count;
    enum overflow overflow;
    bool is_closed, is_cancelled;
    atom cause;
    atom buffer[MOST_CALLS];
};

struct node {
    enum kind {
        PLAIN_JOB,
        SUPERVISOR,
        DEFERRED,
        LAUNCH,
        ASYNC,
        PRODUCE
    } kind;
    enum {
        LAZY,
        DISPATCHED,
        WORKING,
        AWAITING_CLOSE,
        WAITING_FOR_CHILDREN,
        COMPLETE
    } stage;
    int parent, made_by;
    atom value, first_cause, cause;
    bool has_begun, owes_failure, failed_late;
    const char *rule; /* of its last change */
};

/* A cold flow and its collector, whose stage comes after the last. */
struct pipeline {
    int last, collector; /* the numbers of their calls */
    int front;           /* the first stage that still runs, or 0 */
    int parked;          /* the stage whose lambda waits, or 0 */
    int overtaker;       /* the stage after which no `catch` acts in this step, or 0 */
    int trapped;         /* the stage for which the trap is set, or 0 for the collector */
    enum trap {
        NO_TRAP,
        THROWS,
        WAITS,
        CANCELS
    } trap;
    enum suppression {
        MAY_SUPPRESS = 1,
        MUST_SUPPRESS = 2,
        SEEN_TO_SUPPRESS = 4 /* Kotlin/JVM does, and nobody promises it */
    } suppression;
    int order_count, obeyed;
    int16_t orders[MOST_ORDERS], values[MOST_STAGES + 2];
    atom parked_value, trap_error;
    bool has_run[MOST_STAGES + 2], has_retried[MOST_STAGES + 2];
    bool is_open, starts_cancelled, partners_ended;
};

struct world {
    bool has_object;
    int16_t tickets;
    /* A rule whose effect shows only in a later look: of this step, and of the one before. */
    const char *aftermath, *last_aftermath;

    struct channel channels[2];
    enum {
        NO_CALLBACK,
        CALLBACK,
        THROWING_CALLBACK
    } callback;
    enum {
        NO_HANDLER,
        HANDLER_WAITS,
        HANDLER_RAN
    } close_handler;
    atom handlers_exception;
    atom next; /* what the iterator holds: an element, or CLOSED */

    struct {
        int total, available, owner;
    } permits;

    struct {
        bool is_state;
        int replay, capacity, replay_start, end, subscribers;
        enum overflow overflow;
        enum {
            NOT_YET_KNOWN,
            OLDEST_FIRST,
            NEWEST_FIRST,
            ALL_ON_OFFER
        } queueing; /* of the emitters that wait */
        atom values[MOST_CALLS];
    } flow;

    struct pipeline pipeline;

    int node_count;
    struct node nodes[MOST_NODES + 1]; /* Both lists count from 1. */
    int call_count;
    call calls[MOST_CALLS + 1];
};

#endif

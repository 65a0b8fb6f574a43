/*
 * Sweeps. A row's scenario gives k_sweep the operations, and its plan says in which sequences they
 * are played. The runner holds what they tell to the models: see docs/sweeps.md.
 */
#ifndef CASE_SWEEP_H
#define CASE_SWEEP_H

#include "machines.h"

enum {
    K_MOST_MOVES = 300
};

/* One operation of a sequence. */
typedef struct k_move {
    const struct k_operation *operation;
    int number; /* from 1 */
    int a, b;   /* its arguments in the plan */
    int target;
    int claim;    /* Two moves with the same claim make no pair. */
    k_ref caller; /* of one that suspends */
    bool is_open, is_cancelled;
} k_move;

typedef struct k_operation {
    const char *name;
    k_result (*run)(k_move *move);
    /* Tells a value that `run` gave. It is NULL where the value means nothing. */
    void (*tell)(const k_move *move, k_ref value);
    enum {
        K_SUSPENDS = 1, /* Each such move gets a coroutine of its own. */
        K_MAKES_THE_OBJECT = 2,
        K_STANDS_ALONE = 4, /* It needs no object, and makes none. */
        K_HOLDS = 8         /* It may come to call k_hold. */
    } flags;
    bool (*applies)(k_move *move); /* whether it has something to act on */
} k_operation;

typedef struct k_operations {
    const k_operation *rows; /* up to an empty one */
    void (*tidy)(void);      /* after each sequence, once its calls have been cancelled; or NULL */
} k_operations;

/* Plays the row's plan with these operations, and those that cancel calls and let them go. */
#define k_sweep(...) k__sweep((const k_operations *const[]){__VA_ARGS__, NULL})
void k__sweep(const k_operations *const *tables);

/* What a move, or one of these listeners, has seen. */
enum {
    K_UNDELIVERED = -1,
    K_CLOSE_HANDLER = -2,
    K_EXCEPTION_HANDLER = -3
};
void k_tell(int who, const char *word);
/* Unit, null, a boolean, an Int, or an exception. */
void k_tell_value(int who, k_ref value);
/* For an operation's `tell`: such a value, and a number that the runtime made. */
void k_tells_value(const k_move *move, k_ref value);
void k_tells_number(const k_move *move, k_ref number);

/* The moves so far count from 1. */
k_move *k_move_at(int number);
/* A new exception, which tells as `error` and the move's number. */
k_ref k_error_of(const k_move *move);
/* The dispatcher; with a handler that tells, if the row needs `context`. */
k_ref k_sweep_context(void);

/* These are made once for a sweep. The body finds the move's number in f->n, and the closure gets
 * the move as its data. */
k_ref k_function_for(const k_move *move, k_body *body, size_t arity);
const kcts_lambda *k_lambda_for(const k_move *move, k_closure *closure);

/* Suspends the frame, whatever happens to its job, until it is let go under the move's number. */
K_CHECKED k_result k_hold(int number, k_ref caller);
bool k_is_held(int number);
K_CHECKED k_result k_let_go(int number, k_result with);

#endif

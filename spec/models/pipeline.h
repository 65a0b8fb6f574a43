/* What the laws of flows need to know of an operator. operators.c has a row for each. */
#ifndef KCTS_MODEL_PIPELINE_H
#define KCTS_MODEL_PIPELINE_H

#include "model.h"

enum stage_role {
    PASSES,
    TAKES,   /* It stops after its second value. */
    REFUSES, /* It stops at its second value. */
    STARTS,
    COMPLETES,
    CATCHES,
    RETRIES, /* once */
    GIVES_AN_ELEMENT,
    GIVES_A_DISPATCHER
};

enum stage_trait {
    CALLS_FOR_A_VALUE = 1,
    CALLS_ONCE = 2,        /* Its lambda runs at the start or at the end. */
    CONCURRENT = 4,        /* It may run its upstream in another coroutine. */
    DROPS = 8,             /* a value that another follows at once */
    DROPS_THE_LAST = 16,   /* a value that the end follows at once */
    OUTLASTS = 32,         /* It ends only when a second flow, its partner, has ended too, */
    NEEDS_A_VALUE = 64,    /* or may end without that if its upstream was empty. */
    FAILS_IN_FINALLY = 128 /* of the upstream, when it is stopped */
};

/* What the upstream is told to do, beside RETURNS and FAILS. */
enum {
    EMITS = STOPS + 1
};

void add_stage(call *self);
bool can_add_stage(call *self);
void begin_collection(call *self);
bool can_collect(call *self);

#endif

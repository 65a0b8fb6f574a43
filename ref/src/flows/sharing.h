/* shareIn and stateIn: a coroutine that collects a flow into a hot one, when it is told to. */
#ifndef KONT__SHARING_H
#define KONT__SHARING_H

#include "hot_flow.h"

typedef enum kont__sharing_command {
    KONT__NO_COMMAND_YET,
    KONT__START,
    KONT__STOP,
    KONT__STOP_AND_RESET
} kont__sharing_command;

/* The data of that coroutine. */
typedef struct kont__sharer {
    kont__object object;
    kont_flow *upstream;
    kont_flow *hot;
    kont_value initial; /* of a state flow */
    KONT__OWNS_THE_ABOVE;
    kont_sharing started;
    kont__sharing_command last_command;
} kont__sharer;

/* sharing_started.c: its block, by `started.start`. */
const kont_routine *kont__sharing_block(enum kont_sharing_start start);

#endif

/* Initialization that runs once, of POSIX and of C11. */
#include "explore.h"

#include <limits.h>

enum {
    NOT_RUN,
    RUNNING,
    HAS_RUN
};

/* It is called too when a C++ exception leaves the routine. */
static void leave_once(int *const *state) {
    if (**state == RUNNING)
        **state = NOT_RUN;
    explore_order(*state);
    explore_wake(*state, INT_MAX);
}

static void run_once(int *state, void (*routine)(void), void *pc) {
    if (*state != HAS_RUN)
        explore_step(SYNCHRONIZES | WRITES, state, 1, pc);
    while (*state == RUNNING)
        explore_wait(state, NEVER, "waits for an initialization", pc);
    if (*state == NOT_RUN) {
        __attribute__((cleanup(leave_once))) int *running = state;
        *running = RUNNING;
        routine();
        *running = HAS_RUN;
    }
}

REPLACE(int, pthread_once, int *state, void (*routine)(void)) {
    run_once(state, routine, CALLER);
    return 0;
}

REPLACE(void, call_once, int *state, void (*routine)(void)) {
    run_once(state, routine, CALLER);
}

/* A thread spins if it looks at one address from one site again and again, and changes nothing. */
#include "explore.h"

enum {
    REPEATS = 12,
    LOOKS = 16 /* in one pass of the loop */
};

typedef struct look {
    uint64_t hash;
    const void *address;
    int times;
} look;

static _Thread_local look looks[LOOKS];
static _Thread_local unsigned count;
static _Thread_local uintptr_t stack_top = UINTPTR_MAX;

void explore_set_stack_top(const void *top) {
    stack_top = (uintptr_t)top;
}

void explore_progress(void) {
    count = 0;
}

static bool is_local(const void *address) {
    return (uintptr_t)address > (uintptr_t)__builtin_frame_address(0) &&
           (uintptr_t)address < stack_top;
}

/* An atomic write may change nothing, so its hook tells of the progress itself. */
bool explore_is_spinning(uint64_t hash, const void *address, int access) {
    if (!(access & SYNCHRONIZES) && is_local(address))
        return false;
    if (access == WRITES) {
        explore_progress();
        return false;
    }
    for (unsigned i = 0; i < count && i < LOOKS; i++)
        if (looks[i].hash == hash && looks[i].address == address)
            return ++looks[i].times >= REPEATS;
    looks[count++ % LOOKS] = (look){hash, address, 1};
    return false;
}

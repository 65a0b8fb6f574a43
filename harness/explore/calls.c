/* The compiler reports each call and return, which is cheaper than to unwind at each switch. */
#include "explore.h"

#include <stdlib.h>

_Thread_local call_stack explore_calls;

uint64_t explore_hash_at(const void *pc) {
    const call_stack *stack = &explore_calls;
    uint64_t outer = stack->depth ? stack->calls[(stack->depth - 1) % CALL_DEPTH].hash : 0;
    uint64_t hash = (outer ^ (uintptr_t)pc) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

size_t explore_backtrace(const call_stack *stack, void *pc, void **frames, size_t room) {
    size_t count = 0;
    if (pc)
        frames[count++] = pc;
    for (unsigned depth = stack->depth; depth > 0 && count < room; depth--)
        frames[count++] = stack->calls[(depth - 1) % CALL_DEPTH].caller;
    return count;
}

HOOK(void, func_entry, void *caller) {
    call_stack *stack = &explore_calls;
    if (stack->depth == 0) /* A loop of the host's is no spinning. */
        explore_progress();
    uint64_t hash = explore_hash_at(caller);
    stack->calls[stack->depth % CALL_DEPTH].caller = caller;
    stack->calls[stack->depth++ % CALL_DEPTH].hash = hash;
}

HOOK(void, func_exit, void) {
    explore_calls.depth -= explore_calls.depth > 0;
}

/* A fiber is where the calls of a stack are kept while it does not run. */
static _Thread_local call_stack own_fiber, *other_fiber;

HOOK(call_stack *, get_current_fiber, void) {
    return other_fiber ? other_fiber : &own_fiber;
}

HOOK(call_stack *, create_fiber, void) {
    return host_must(calloc(1, sizeof(call_stack)));
}

HOOK(void, destroy_fiber, call_stack *fiber) {
    free(fiber);
}

HOOK(void, switch_to_fiber, call_stack *fiber) {
    *explored___tsan_get_current_fiber() = explore_calls;
    explore_calls = *fiber;
    other_fiber = fiber;
}

/* The compiler reports each call and return, which is cheaper than to unwind at each switch. */
#include "explore.h"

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

void enter_function(void *caller) __asm__("__tsan_func_entry");
void enter_function(void *caller) {
    call_stack *stack = &explore_calls;
    if (stack->depth == 0) /* A loop of the host's is no spinning. */
        explore_progress();
    uint64_t hash = explore_hash_at(caller);
    stack->calls[stack->depth % CALL_DEPTH].caller = caller;
    stack->calls[stack->depth++ % CALL_DEPTH].hash = hash;
}

void leave_function(void) __asm__("__tsan_func_exit");
void leave_function(void) {
    explore_calls.depth -= explore_calls.depth > 0;
}

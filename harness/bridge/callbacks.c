/* The case's callbacks that cannot suspend. The driver invokes each as it does a function. */
#include "bridge.h"

static k_ref callable(k_result (*call)(k_ref, const k_ref *), const void *target, size_t arity) {
    k_ref made = bridge_new_numbered(SORT_CALLABLE);
    made->callable.call = call;
    made->callable.target = target;
    made->callable.arity = arity;
    return made;
}

static k_result call_lambda(k_ref self, const k_ref *arguments) {
    const kcts_lambda *lambda = self->callable.target;
    return bridge_take(lambda->call(lambda, arguments));
}

/* The block of an inline function is on a stack that is gone when the driver comes to call it. */
static const host_lambda *lasting(const host_lambda *block) {
    const kcts_lambda *target = block->target;
    if (target->call == k__call_block)
        target = k_lambda(((const k__block_lambda *)target)->block);
    return (const host_lambda *)host_lambda_for(block->entry, block->kind, target);
}

static k_ref lambda_of(const kcts_lambda *given) {
    const host_lambda *lambda = (const host_lambda *)given;
    size_t arity = 0;
    while (host_lambda_signatures[lambda->kind].parameters[arity])
        arity++;
    k_ref made = callable(call_lambda, lambda->kind == BLOCK ? lasting(lambda) : lambda, arity);
    made->holders = lambda->kind == EXCEPTION_HANDLER; /* It lasts for a whole sweep. */
    return made;
}

json_t *bridge_lambda(const kcts_lambda *lambda) {
    return bridge_encode(lambda ? lambda_of(lambda) : NULL);
}

static k_result call_resumer(k_ref self, const k_ref *arguments) {
    const kcts_resumer *resumer = self->callable.target;
    k_result result = arguments[1] ? k_throw(arguments[1]) : k_return(arguments[0]);
    return bridge_take(resumer->resume_with(resumer, result));
}

json_t *bridge_resumer(const kcts_resumer *resumer) {
    return bridge_encode(callable(call_resumer, resumer, 2));
}

/* A dispatcher lasts for a whole sweep. */
static void add_method(json_t *arguments, k_ref method) {
    json_array_append_new(arguments, bridge_encode(bridge_give(k_return(method)).handle));
}

static k_result dispatch(k_ref self, const k_ref *arguments) {
    return bridge_dispatch(self->callable.target, arguments[0], arguments[1]);
}

static k_result is_dispatch_needed(k_ref self, const k_ref *arguments) {
    const kcts_dispatcher *dispatcher = self->callable.target;
    return bridge_take(dispatcher->is_dispatch_needed(dispatcher, arguments[0]));
}

void bridge_add_dispatcher(json_t *arguments, const kcts_dispatcher *dispatcher) {
    add_method(arguments, callable(dispatch, dispatcher, 2));
    add_method(arguments, !dispatcher || host_always_dispatches(dispatcher)
                              ? NULL
                              : callable(is_dispatch_needed, dispatcher, 1));
}

static int64_t milliseconds_in(k_ref number) {
    if (!number || number->sort != SORT_BOX)
        bridge_blame("gave something else where milliseconds are due");
    return number->word;
}

static k_result schedule(k_ref self, const k_ref *arguments) {
    const kcts_clock *clock = self->callable.target;
    return bridge_take(
        clock->schedule_resume_after_delay(clock, milliseconds_in(arguments[0]), arguments[1]));
}

static k_result invoke_on_timeout(k_ref self, const k_ref *arguments) {
    const kcts_clock *clock = self->callable.target;
    return k_return(
        lambda_of(clock->invoke_on_timeout(clock, milliseconds_in(arguments[0]), arguments[1])));
}

void bridge_add_clock(json_t *arguments, const kcts_clock *clock) {
    add_method(arguments, callable(schedule, clock, 2));
    add_method(arguments, callable(invoke_on_timeout, clock, 2));
}

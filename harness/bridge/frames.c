/*
 * Runs the case's functions for the driver. An entry that may suspend always does so here: the
 * frames return, and the driver is told what to await.
 */
#include "bridge.h"

#include <stdlib.h>

static _Thread_local struct pending {
    k_ref caller, wait;
    json_t *arguments;
    int entry;
} pending;

void bridge_reset_frames(void) {
    json_decref(pending.arguments);
    pending = (struct pending){0};
}

void bridge_check_frames(void) {
    if (pending.caller)
        bridge_cannot("a frame that goes on after it has suspended");
}

k_ref bridge_call_of(k_ref frame) {
    while (frame->sort == SORT_FRAME)
        frame = frame->frame.completion;
    if (frame->sort != SORT_CALL)
        bridge_cannot("a frame that the driver does not run");
    return frame;
}

k_result bridge_await(int entry, json_t *arguments, k_ref caller, k_ref wait) {
    bridge_check_frames();
    pending = (struct pending){caller, wait, arguments, entry};
    bridge_need(entry);
    return k_suspended();
}

static json_t *answer(k_ref call, k_result outcome) {
    if (!k_is_suspended(outcome)) {
        bridge_check_frames();
        return bridge_encode_result(call->call.start ? bridge_complete(call->call.start, outcome)
                                                     : outcome);
    }
    if (!pending.caller)
        bridge_cannot("a frame that suspends by itself");
    struct pending next = pending;
    pending = (struct pending){0};
    call->call.caller = next.caller;
    call->call.wait = next.wait;
    call->call.entry = next.entry;
    return json_pack("{ss so sI}", "await", bridge_signature(next.entry)->name, "args",
                     next.arguments, "frame", (json_int_t)call->word);
}

json_t *bridge_invoke(k_ref callable, json_t *request) {
    k_ref arguments[K_ARGUMENTS] = {0}, start = callable->callable.start;
    json_t *given = json_object_get(request, "args");
    size_t arity = start ? 1 : callable->callable.arity;
    if (json_array_size(given) < arity)
        bridge_blame("must give this function %zu \"args\"", arity);
    for (size_t i = 0; i < arity; i++)
        arguments[i] = bridge_decode(json_array_get(given, i));
    const kcts_function *function = callable->callable.function;
    if (!function)
        return bridge_encode_result(callable->callable.call(callable, arguments));

    k_ref call = bridge_new_numbered(SORT_CALL);
    json_t *context = json_object_get(request, "context");
    call->call.context = context ? bridge_decode(context) : NULL;
    call->call.start = start;
    if (start)
        arguments[0] = start->completion.receiver;
    return answer(call, bridge_take(function->invoke(function, arguments, call)));
}

static k_result run_frames(k_ref call, k_result outcome) {
    k_ref frame = call->call.caller;
    call->call.caller = NULL;
    if (call->call.wait)
        outcome = bridge_end_wait(call->call.wait, outcome);
    for (; frame->sort == SORT_FRAME && !k_is_suspended(outcome); frame = frame->frame.completion) {
        kcts_machine *machine = frame->frame.machine;
        outcome = bridge_take(machine->invoke_suspend(machine, frame, outcome));
    }
    return outcome;
}

json_t *bridge_resume(k_ref call, json_t *request) {
    const host_signature *awaited = bridge_signature(call->call.entry);
    const char *outer = host_run_entry(awaited->name);
    k_result outcome = bridge_decode_result(request, awaited->result);
    if (k_is_suspended(outcome))
        bridge_blame("resumed a frame with no outcome");
    if (k_is_thrown(outcome))
        host_saw_exception(outcome.handle);
    host_run_entry(outer);
    return answer(call, run_frames(call, outcome));
}

/* The frames unwind as destructors would: they can neither wait nor change the outcome. */
json_t *bridge_drop(k_ref call) {
    if (!port.lacks[FEATURE_UNWINDING])
        bridge_blame("dropped a frame, and its hello is not without \"unwinding\"");
    k_result made =
        bridge_ask(ENTRY_core_exception_new, json_pack("[ssn]", "cancellation", "dropped"));
    k_result outcome = run_frames(call, k_throw(made.handle));
    if (k_is_suspended(outcome) || (k_is_thrown(outcome) && !k_is_cancellation(outcome.handle)))
        bridge_cannot("a function that goes on after it was dropped");
    if (call->call.start)
        (void)bridge_complete(call->call.start, outcome);
    return bridge_encode_result(k_return(NULL));
}

static k_result frame_new(kcts_machine *machine, k_ref completion) {
    k_ref frame = bridge_new(SORT_FRAME);
    frame->frame.machine = machine;
    frame->frame.completion = completion;
    frame->frame.slots = host_must(calloc(machine->slots, sizeof(k_ref)));
    return bridge_give(k_return(frame));
}

static k_result frame_get(k_ref frame, size_t slot) {
    return bridge_give(k_return(frame->frame.slots[slot]));
}

static k_result frame_set(k_ref frame, size_t slot, k_ref value) {
    frame->frame.slots[slot] = value;
    return k_return(NULL);
}

static k_result function_new(const kcts_function *function) {
    k_ref made = bridge_new_numbered(SORT_CALLABLE);
    made->callable.function = function;
    made->callable.arity = function->arity;
    return bridge_give(k_return(made));
}

void bridge_fill_frames(host_entries *tables) {
    tables->core.frame_new = frame_new;
    tables->core.frame_get = frame_get;
    tables->core.frame_set = frame_set;
    tables->core.function_new = function_new;
}

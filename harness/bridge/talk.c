/* The two sides take turns, and their calls nest: each answer is to the newest open request. */
#include "bridge.h"

enum {
    MOST_UNWINDING = 1000, /* messages, after a refusal */
    DEEPEST = 1000
};

/* Of this thread: our calls that are open, and whether the driver waits for an answer. */
static _Thread_local int depth;
static _Thread_local bool is_owed;
static _Thread_local bool is_unwinding;
/* What a jump would lose: a call that is yet to be sent, and at each depth the last message. */
static _Thread_local json_t *requests[DEEPEST + 1];

bool bridge_is_outermost(void) {
    return depth == 0;
}

void bridge_need(int entry) {
    if (!port.has[entry])
        host_end_unsupported(bridge_signature(entry)->name, "");
}

void bridge_cannot(const char *what) {
    if (bridge_is_lenient)
        bridge_blame("cannot be cleared up");
    host_end_unsupported(host_running_entry(), what);
}

static bool is_request(json_t *message) {
    return json_object_get(message, "invoke") || json_object_get(message, "resume") ||
           json_object_get(message, "drop") || json_object_get(message, "refuse");
}

/* What to answer where there is no case to ask. */
static json_t *cut_short(void) {
    k_result made = bridge_ask(ENTRY_core_exception_new,
                               json_pack("[ssn]", "cancellation", "the case is over"));
    return bridge_encode_result(k_throw(made.handle));
}

/* `awaited` is the entry that the driver has just been told to await, or NULL. */
static json_t *serve(json_t *request, const char *awaited) {
    json_t *refusal = json_object_get(request, "refuse"), *drop = json_object_get(request, "drop");
    json_t *invoke = json_object_get(request, "invoke");
    if (bridge_is_lenient || is_unwinding)
        return cut_short();
    if (refusal) {
        host_end_unsupported(awaited ? awaited : host_running_entry(),
                             json_string_length(refusal) ? json_string_value(refusal)
                                                         : "these arguments");
    }
    json_t *named = invoke ? invoke : drop ? drop : json_object_get(request, "resume");
    int64_t number = json_integer_value(named);
    k_ref target = bridge_find(number, invoke ? SORT_CALLABLE : SORT_CALL);
    if (!target && !bridge_was_numbered(number))
        bridge_blame("named a %s that it was not given", invoke ? "function" : "frame");
    if (!target)
        return cut_short(); /* It is left over from an earlier case or sequence. */
    if (invoke)
        return bridge_invoke(target, request);
    if (!target->call.caller)
        bridge_blame("named a frame that has ended, or is running");
    return drop ? bridge_drop(target) : bridge_resume(target, request);
}

/* Serves the driver until it answers our newest call. */
static json_t *converse(void) {
    static _Thread_local int unwinding;
    for (const char *awaited = NULL;;) {
        json_decref(requests[depth]);
        json_t *message = requests[depth] = bridge_receive();
        unwinding = bridge_is_lenient || is_unwinding ? unwinding + 1 : 0;
        if (unwinding > MOST_UNWINDING)
            bridge_blame("does not come to rest");
        if (!is_request(message))
            return message;
        is_owed = true;
        json_t *answer = serve(message, awaited);
        k_ref call = bridge_find(json_integer_value(json_object_get(answer, "frame")), SORT_CALL);
        awaited = call ? bridge_signature(call->call.entry)->name : NULL;
        is_owed = false;
        bridge_send(answer);
    }
}

k_result bridge_ask(int entry, json_t *arguments) {
    const host_signature *signature = bridge_signature(entry);
    json_decref(requests[0]);
    json_t *call = requests[0] = json_object();
    json_object_set_new_nocheck(call, "call", json_string_nocheck(signature->name));
    json_object_set_new_nocheck(call, "args", arguments);
    bridge_need(entry);
    bridge_check_frames();
    if (depth == DEEPEST)
        bridge_cannot("calls that nest so deep");
    const char *outer = host_run_entry(signature->name);
    depth++;
    is_owed = false;
    requests[0] = NULL;
    bridge_send(call);
    json_t *answer = converse();
    is_owed = --depth > 0;
    k_result result = bridge_decode_result(answer, signature->result);
    json_decref(answer);
    requests[depth + 1] = NULL;
    if (depth == 0 && !bridge_is_lenient)
        bridge_after_call(entry);
    host_run_entry(outer);
    return result;
}

void bridge_unwind(bool ends_the_case) {
    bridge_is_lenient = ends_the_case;
    is_unwinding = true;
    bridge_reset_frames();
    while (depth > 0) {
        if (is_owed)
            bridge_send(cut_short());
        (void)converse();
        is_owed = --depth > 0;
    }
    is_unwinding = false;
}

/*
 * Checks what crosses the ABI. What the runtime gets wrong is blamed on an entry. What the case
 * gets wrong, having gone astray on an earlier result, is kept from the runtime and fails the case.
 */
#include "calls.h"

enum {
    KNOWN_LAMBDAS = 8191,
    PROBES_FOR_A_LAMBDA = 4
};

static _Thread_local const char *volatile running; /* A signal handler reads it. */

const char *host_running_entry(void) {
    return running;
}

const char *host_run_entry(const char *entry) {
    const char *outer = running;
    running = entry;
    return outer;
}

static host_flaw check_arguments(const host_call *call) {
    host_flaw flaw = {NULL, NULL};
    const host_kind *kinds = call->signature->parameters;
    for (size_t i = 0; kinds[i] && !flaw.found; i++) {
        if (host_is_handle(kinds[i]))
            flaw = host_check_handle(kinds[i], *(k_ref *)call->arguments[i]);
        else if (kinds[i] == RESULT)
            flaw = host_check_result(OUTCOME, *(k_result *)call->arguments[i]);
    }
    return flaw;
}

/* These three have the buffers, and so keep them off the stack of nested calls. */
#define COLD __attribute__((cold, noinline)) _Noreturn static

COLD void withhold(const char *kind, const host_call *call, host_flaw flaw) {
    char detail[HOST_DETAIL_SIZE];
    snprintf(detail, sizeof detail, "%s: %s where %s is due", call->signature->name, flaw.found,
             flaw.due);
    host_abandon(kind, detail);
}

COLD void blame_result(const host_call *call, k_result result, host_flaw flaw) {
    char text[HOST_DETAIL_SIZE];
    snprintf(text, sizeof text, "%s %s where %s is due", k_is_thrown(result) ? "threw" : "returned",
             flaw.found, flaw.due);
    host_end_invalid(call->signature->name, text);
}

COLD void blame_argument(const host_call *call, host_flaw flaw) {
    char text[HOST_DETAIL_SIZE];
    snprintf(text, sizeof text, "passed %s to the case's %s where %s is due", flaw.found,
             call->signature->name, flaw.due);
    host_end_invalid(running ? running : call->signature->entry, text);
}

static bool has_exception(host_kind kind, k_result result) {
    return k_is_thrown(result) || (result.handle && (kind == EXCEPTION || kind == CAUSE));
}

#define LAMBDA(kind, name, result, ...) [kind] = {name, NULL, result, {__VA_ARGS__}},
const host_signature host_lambda_signatures[] = {HOST_LAMBDA_KINDS(LAMBDA)};

static k_result call_lambda(const kcts_lambda *self, const k_ref *arguments) {
    const host_lambda *lambda = (const host_lambda *)self;
    host_signature signature = host_lambda_signatures[lambda->kind];
    signature.entry = lambda->entry;
    host_call call = {.signature = &signature};
    k_ref given[HOST_MOST_PARAMETERS];
    for (size_t i = 0; i < HOST_MOST_PARAMETERS; i++) {
        given[i] = signature.parameters[i] ? arguments[i] : NULL;
        call.arguments[i] = &given[i];
    }
    host_enter(&call);
    return host_leave(&call, lambda->target->call(lambda->target, arguments));
}

static const kcts_lambda *stand_in(host_lambda *room, const char *entry, host_kind kind,
                                   const kcts_lambda *target) {
    *room = (host_lambda){{sizeof room->abi, call_lambda}, target, kind, entry};
    return &room->abi;
}

/* A sweep gives the same few lambdas millions of times, so their stand-ins are remembered. */
const kcts_lambda *host_lambda_for(const char *entry, host_kind kind, const kcts_lambda *target) {
    static const host_lambda *_Atomic known[KNOWN_LAMBDAS];
    if (!target)
        return NULL;
    size_t first = ((uintptr_t)target >> 4) % KNOWN_LAMBDAS, slot = first;
    const host_lambda *found = NULL;
    for (size_t i = 0; i < PROBES_FOR_A_LAMBDA && (found = known[slot]); i++) {
        if (found->target == target && found->kind == kind && found->entry == entry)
            return &found->abi;
        slot = (slot + 1) % KNOWN_LAMBDAS;
    }
    host_lambda *made = k_allocate(sizeof *made);
    stand_in(made, entry, kind, target);
    known[found ? first : slot] = made;
    return &made->abi;
}

void host_begin_entry(host_call *call, bool is_present) {
    const host_signature *signature = call->signature;
    host_flaw flaw = check_arguments(call);
    if (flaw.found)
        withhold("cannot-call", call, flaw);
    if (!is_present)
        host_end_unsupported(signature->name, "");
    for (size_t i = 0; signature->parameters[i]; i++) {
        host_kind kind = signature->parameters[i];
        if (host_is_lambda(kind)) {
            const kcts_lambda **lambda = call->arguments[i];
            *lambda = kind == BLOCK ? stand_in(call->block, signature->name, kind, *lambda)
                                    : host_lambda_for(signature->name, kind, *lambda);
        }
    }
    if (host_tracing)
        host_trace_call(call, false);
    call->outer = host_run_entry(signature->name);
}

static bool holds(k_ref box, int64_t given) {
    int64_t word = 0;
    host_core->inspect(box, &word);
    return word == given;
}

k_result host_end_entry(const host_call *call, k_result result) {
    host_kind kind = call->signature->result;
    if (result.outcome == KCTS_REFUSED)
        host_end_unsupported(call->signature->name, "these arguments");
    if (k_is_suspended(result))
        result.handle = NULL;
    if (host_tracing)
        host_trace_return(call, false, result);
    host_flaw flaw = host_check_result(kind, result);
    if (!flaw.found && kind == BOX && k_is_value(result) &&
        !holds(result.handle, *(int64_t *)call->arguments[0]))
        flaw.found = "a box of another word";
    if (flaw.found)
        blame_result(call, result, flaw);
    if (has_exception(kind, result))
        host_saw_exception(result.handle);
    running = call->outer;
    return result;
}

void host_enter(const host_call *call) {
    static _Thread_local bool has_entered;
    host_count_callbacks(1);
    if (!has_entered)
        host_watch_stack();
    has_entered = true;
    if (host_tracing)
        host_trace_call(call, true);
    host_flaw flaw = check_arguments(call);
    if (flaw.found)
        blame_argument(call, flaw);
    const host_kind *kinds = call->signature->parameters;
    for (size_t i = 0; i < HOST_MOST_PARAMETERS && kinds[i]; i++) {
        k_result given = {KCTS_VALUE,
                          host_is_handle(kinds[i]) ? *(k_ref *)call->arguments[i] : NULL};
        if (kinds[i] == RESULT)
            given = *(k_result *)call->arguments[i];
        /* An exception that has been seen is kept, and with it any frame that it refers to. */
        if (has_exception(kinds[i], given) && !host_permits(k__capability_destructors))
            host_saw_exception(given.handle);
    }
}

k_result host_leave(const host_call *call, k_result result) {
    host_kind kind = call->signature->result;
    /* The marker is a value like any other to a caller that ignores it. */
    host_flaw flaw = host_check_result(kind == IGNORED ? OUTCOME : kind, result);
    if (flaw.found)
        withhold("cannot-return-from", call, flaw);
    if (host_tracing)
        host_trace_return(call, true, result);
    if (result.handle) {
        result.handle = host_core->retain(result.handle);
        if (host_tracing)
            host_trace_release(result.handle);
    }
    host_count_callbacks(-1);
    return result;
}

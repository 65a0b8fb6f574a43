/*
 * Contexts. For a port that has none, one is a record of a job, a dispatcher and a handler. The
 * port gets just what the case has put there, and must see to all that a coroutine inherits.
 */
#include "bridge.h"

static const char *const part_names[] = {"job", "dispatcher", "handler"};

/* A token stands for something that the port lacks, so the port never sees one. */
static k_ref real(k_ref element) {
    return element && element->sort == SORT_TOKEN ? NULL : element;
}

static k_ref part_of(k_ref context, bridge_part part) {
    if (context && context->sort == SORT_CONTEXT)
        return context->parts[part];
    return context && context->part == part ? context : NULL;
}

json_t *bridge_encode_context(k_ref context) {
    if (!port.lacks[FEATURE_CONTEXTS])
        return bridge_encode(real(context));
    json_t *record = bridge_new(SORT_DATA)->json = json_object();
    for (bridge_part part = 0; part < PART_COUNT; part++)
        json_object_set_new(record, part_names[part], bridge_encode(real(part_of(context, part))));
    return json_incref(record);
}

static k_ref plus_records(k_ref left, k_ref right) {
    k_ref sum = bridge_new(SORT_CONTEXT);
    for (bridge_part part = 0; part < PART_COUNT; part++)
        sum->parts[part] = part_of(part_of(right, part) ? right : left, part);
    return sum;
}

static k_result plus(k_ref left, k_ref right) {
    k_result sum;
    if (port.lacks[FEATURE_CONTEXTS])
        sum = k_return(plus_records(left, right));
    else
        sum = bridge_take(forwarded.context.plus(left, right));
    if (k_is_value(sum))
        sum.handle->has_dispatcher |=
            (left && left->has_dispatcher) || (right && right->has_dispatcher);
    return bridge_give(sum);
}

k_ref bridge_plus(k_ref left, k_ref right) {
    return k_must(bridge_take(plus(left, right)));
}

static k_result context_of(k_ref continuation) {
    if (continuation->sort == SORT_REMOTE) {
        bridge_need(ENTRY_context_context_of);
        return forwarded.context.context_of(continuation);
    }
    k_ref context = bridge_call_of(continuation)->call.context;
    if (!context)
        bridge_cannot("the scope of a function that was invoked with no \"context\"");
    if (port.lacks[FEATURE_CONTEXTS])
        context = plus_records(NULL, context);
    /* Only a raw start makes a coroutine that has none. */
    context->has_dispatcher |= port.lacks[FEATURE_CONTINUATIONS];
    return bridge_give(k_return(context));
}

static k_result empty(void) {
    return bridge_give(k_return(bridge_new(SORT_CONTEXT)));
}

static k_result token(bridge_part part) {
    k_ref made = bridge_new(SORT_TOKEN);
    made->part = part;
    return bridge_give(k_return(made));
}

static k_result job_key(void) {
    return token(PART_JOB);
}

static k_result get(k_ref context, k_ref key) {
    if (!context)
        bridge_cannot("a context that was given as null");
    if (key->sort != SORT_TOKEN)
        bridge_cannot("a key of a port that has no contexts");
    return bridge_give(k_return(part_of(context, key->part)));
}

static k_result exception_handler_new(const kcts_lambda *handler) {
    (void)handler;
    return token(PART_HANDLER);
}

void bridge_fill_contexts(host_entries *tables) {
    tables->context.plus = plus;
    tables->context.context_of = context_of;
    if (port.lacks[FEATURE_CONTEXTS]) {
        tables->context.empty = empty;
        tables->context.get = get;
        tables->jobs.key = job_key;
    }
    if (port.lacks[FEATURE_HANDLERS])
        tables->jobs.exception_handler_new = exception_handler_new;
}

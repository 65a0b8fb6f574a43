/*
 * When coroutines run, on a port that lacks dispatchers, an undispatched start or the hooks of
 * Delay. With no dispatchers, the case's queue has one task: to run the port's event loop until it
 * is idle.
 */
#include "bridge.h"

static bridge_object idle_task = {.sort = SORT_TOKEN};
static bool may_be_ready; /* something has been called since the loop was last idle */

/* The dispatcher for a coroutine that Kotlin would resume in place, having none. Its tasks run
 * as soon as the outermost call has returned. */
static k_ref implicit;
static host_list prompt;
static bool is_draining;
/* The tasks that the call in place has dispatched, or NULL if there is no such call. */
static _Thread_local host_list *caught;
static bool has_clock;

void bridge_reset_turns(void) {
    implicit = NULL;
    caught = NULL;
    prompt.first = prompt.end = 0;
    may_be_ready = is_draining = has_clock = false;
}

static k_result run(k_ref task) {
    if (task != &idle_task)
        return forwarded.dispatchers.run(task);
    if (!bridge_is_outermost())
        bridge_cannot("an event loop that runs inside itself");
    return bridge_give(bridge_ask(ENTRY_bridge_idle, json_array()));
}

k_ref bridge_spare_task(void) {
    if (!port.lacks[FEATURE_DISPATCHERS])
        return NULL;
    bool was_ready = may_be_ready || !bridge_is_outermost();
    may_be_ready = false;
    return was_ready ? &idle_task : NULL;
}

static void run_each(host_list *tasks) {
    for (k_ref task; (task = host_shift(tasks));)
        (void)k_must(bridge_take(run(task)));
}

void bridge_after_call(int entry) {
    if (port.lacks[FEATURE_DISPATCHERS])
        may_be_ready = entry != ENTRY_bridge_idle;
    if (!implicit || is_draining || caught || entry == ENTRY_bridge_reset)
        return;
    is_draining = true;
    if (may_be_ready)
        host_push(&prompt, &idle_task);
    run_each(&prompt);
    is_draining = false;
}

k_result bridge_dispatch(const kcts_dispatcher *dispatcher, k_ref context, k_ref task) {
    if (dispatcher && !caught)
        return bridge_take(dispatcher->dispatch(dispatcher, context, task));
    if (!task || task->sort != SORT_REMOTE)
        bridge_blame("dispatched something that is no task");
    host_push(caught ? caught : &prompt, task);
    return k_return(NULL);
}

k_result bridge_ask_in_place(int entry, json_t *arguments) {
    host_list *outer = caught, *tasks = caught = &bridge_new(SORT_TASKS)->tasks;
    k_result result = bridge_ask(entry, arguments);
    caught = outer;
    if (port.lacks[FEATURE_DISPATCHERS] && bridge_is_outermost())
        host_push(tasks, &idle_task);
    run_each(tasks);
    return result;
}

static k_result dispatcher_new(const kcts_dispatcher *dispatcher) {
    if (!port.lacks[FEATURE_DISPATCHERS])
        return forwarded.dispatchers.dispatcher_new(dispatcher);
    if (dispatcher && !host_is_queue(dispatcher))
        bridge_cannot("a dispatcher that is no plain queue");
    k_ref token = bridge_new(SORT_TOKEN);
    token->part = PART_DISPATCHER;
    token->has_dispatcher = true;
    return bridge_give(k_return(token));
}

k_ref bridge_with_dispatcher(k_ref context) {
    const bool *lacks = port.lacks;
    if ((context && context->has_dispatcher) ||
        !(lacks[FEATURE_CONTINUATIONS] || lacks[FEATURE_UNDISPATCHED] ||
          lacks[FEATURE_DISPATCHERS]))
        return context;
    if (!implicit)
        implicit = k_must(dispatcher_new(NULL));
    return bridge_plus(implicit, context);
}

/* Where every await yields, a start in place gets no further than the first. */
static k_result build(int entry, k_ref context, kcts_start start, k_ref block) {
    bool is_late = port.lacks[FEATURE_UNDISPATCHED];
    context = bridge_with_dispatcher(context);
    if (start != KCTS_START_UNDISPATCHED || !(is_late || port.lacks[FEATURE_IMMEDIATE_RETURN]))
        return (entry == ENTRY_builders_launch ? forwarded.builders.launch
                                               : forwarded.builders.async)(context, start, block);
    json_t *record = bridge_encode_context(context);
    return bridge_give(
        bridge_ask_in_place(entry, json_pack("[oso]", record, is_late ? "default" : "undispatched",
                                             bridge_encode(block))));
}

static k_result launch(k_ref context, kcts_start start, k_ref block) {
    return build(ENTRY_builders_launch, context, start, block);
}

static k_result async(k_ref context, kcts_start start, k_ref block) {
    return build(ENTRY_builders_async, context, start, block);
}

static k_result clocked_dispatcher_new(const kcts_dispatcher *dispatcher, const kcts_clock *clock) {
    (void)clock;
    has_clock = true;
    return dispatcher_new(dispatcher);
}

/* Returns how long it is until the port's next timer. */
static int64_t pass(int64_t milliseconds) {
    json_t *arguments = json_pack("[I]", (json_int_t)milliseconds);
    k_ref next = k_must(milliseconds ? bridge_ask_in_place(ENTRY_bridge_advance, arguments)
                                     : bridge_ask(ENTRY_bridge_advance, arguments));
    if (next && next->sort != SORT_BOX) {
        host_run_entry("bridge.advance");
        bridge_blame("must answer with milliseconds or null");
    }
    return !next ? INT64_MAX : next->word < 1 ? 1 : next->word;
}

/* A coroutine that a timer wakes runs at that time, and may set the next timer. */
bool bridge_advance(int64_t milliseconds) {
    if (!port.lacks[FEATURE_DELAY_HOOKS] || !has_clock)
        return false;
    while (milliseconds > 0) {
        int64_t next = pass(0), step = next < milliseconds ? next : milliseconds;
        if (next <= milliseconds)
            pass(step);
        else
            (void)k_must(bridge_ask(ENTRY_bridge_advance, json_pack("[I]", (json_int_t)step)));
        milliseconds -= step;
    }
    return true;
}

void bridge_fill_turns(host_entries *tables) {
    tables->dispatchers.dispatcher_new = dispatcher_new;
    tables->dispatchers.run = run;
    tables->builders.launch = port.has[ENTRY_builders_launch] ? launch : NULL;
    tables->builders.async = port.has[ENTRY_builders_async] ? async : NULL;
    if (port.lacks[FEATURE_DELAY_HOOKS])
        tables->delay.dispatcher_new = clocked_dispatcher_new;
}

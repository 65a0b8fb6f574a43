/* What waits for the case to go on with it: parked continuations and dispatched tasks. */
#include "host.h"

/* Under the host's lock. The handles are the case's. */
static host_list parked, tasks;
static _Atomic bool logging;

static void put(host_list *list, k_ref borrowed) {
    k_ref kept = k_keep(borrowed);
    host_step(list);
    host_lock();
    host_push(list, kept);
    host_unlock();
}

static k_ref take(host_list *list) {
    host_step(list);
    host_lock();
    k_ref taken = host_shift(list);
    host_unlock();
    return taken;
}

static void clear(host_list *list) {
    host_lock();
    list->first = list->end = 0;
    host_unlock();
}

k_result k_park(k_ref continuation) {
    put(&parked, continuation);
    return k_suspended();
}

k_ref k_unpark(void) {
    k_ref continuation = take(&parked);
    if (!continuation)
        host_abandon("nothing-parked", "");
    return continuation;
}

static k_result enqueue(void *name, const k_ref *arguments) {
    if (logging)
        k_log_name("dispatch", name);
    put(&tasks, arguments[1]);
    return k_return_unit();
}

const kcts_dispatcher *host_queue_callbacks(const char *name) {
    return host_dispatcher_callbacks(k_always, enqueue, (void *)name);
}

bool host_is_queue(const kcts_dispatcher *dispatcher) {
    return host_always_dispatches(dispatcher) && host_dispatch_of(dispatcher) == enqueue;
}

k_ref k_queue_dispatcher(const char *name) {
    return k_named(name, K_GET(dispatchers, dispatcher_new(host_queue_callbacks(name))));
}

void k_log_dispatches(void) {
    logging = true;
}

k_ref host_take_task(void) {
    k_ref task = take(&tasks);
    return !task && host_from.spare_task ? host_from.spare_task() : task;
}

bool k_run_next(void) {
    k_ref task = host_take_task();
    if (task)
        K_DO(dispatchers, run(task));
    return task != NULL;
}

void k_run_all(void) {
    while (k_run_next()) {
    }
}

void k_run_all_catching(void) {
    for (k_ref task; (task = host_take_task());) {
        k_result result = K_TRY(dispatchers, run(task));
        if (k_is_thrown(result))
            k_log_value("task-threw", result.handle);
    }
}

void host_reset_queue(void) {
    clear(&parked);
    clear(&tasks);
    logging = false;
}

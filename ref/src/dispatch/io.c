/* Dispatchers.IO: a limited view of a pool that has a thread for each of its unfinished tasks. */
#include "../platform/thread.h"
#include "event_loop.h"
#include "limited.h"

enum {
    IO_PARALLELISM = 64
};

static kont_exception *elastic_dispatch(kont_context *loop, kont_context *context, kont_task *task);

static const kont_dispatcher_class elastic_class = {.dispatch = elastic_dispatch};
static kont__event_loop elastic = {.dispatcher =
                                       KONT__STATIC_DISPATCHER(KONT__EVENT_LOOP, &elastic_class)};
static kont__limited io = {
    .dispatcher = KONT__STATIC_DISPATCHER(KONT__DISPATCHER, &kont__limited_class),
    .is_elastic = true,
};

static void count_task(int change) {
    kont__mutex_lock(&elastic.lock);
    elastic.wanted_threads += (unsigned)change;
    kont__mutex_unlock(&elastic.lock);
}

static kont_exception *counted_task_run(kont_task *counted) {
    kont_task *task = counted->proxy.target;
    kont__free(&counted->proxy.object);
    kont_exception *thrown = kont_task_run(task);
    count_task(-1);
    return thrown;
}

static kont_exception *elastic_dispatch(kont_context *loop, kont_context *context,
                                        kont_task *task) {
    kont_task *counted = kont__new(KONT__COUNTED_TASK, sizeof *counted);
    if (KONT__OOM(!counted)) {
        return kont_out_of_memory();
    }
    counted->proxy.target = task;
    count_task(1);
    kont_exception *thrown = kont__event_loop_dispatch(loop, context, counted);
    if (KONT__OOM(thrown)) {
        count_task(-1);
        kont__free(&counted->proxy.object);
    }
    return thrown;
}

static void init_io(void) {
    unsigned processors = kont__processors(KONT__CGROUPS);
    kont__event_loop_init(&elastic, 0);
    io.dispatcher.interceptor.element.data = kont_object(&elastic);
    io.limit = processors > IO_PARALLELISM ? processors : IO_PARALLELISM;
    kont__run_methods[KONT__COUNTED_TASK] = counted_task_run;
}

/* [POOL-9] */
kont_context *kont_dispatchers_io(void) {
    static kont__once io_once = KONT__ONCE_INITIALIZER;
    kont__call_once(&io_once, init_io);
    return (kont_context *)&io;
}

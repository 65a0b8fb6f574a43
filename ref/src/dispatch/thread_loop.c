/* A thread's own queue of unconfined tasks, and its own event loop. */
#include "thread_loop.h"
#include "interrupt.h"

/* [DISPATCH-11] */
static _Thread_local struct {
    bool running_unconfined;
    kont__task_queue unconfined;
    unsigned blocking_calls;
    kont__event_loop *loop;
} thread;

/* The loop outlives runBlocking for as long as an unconfined task around that call runs. */
static void leave_loop_if_unused(void) {
    kont__event_loop *loop = thread.loop;
    if (loop && thread.blocking_calls == 0 && !thread.running_unconfined) {
        thread.loop = NULL;
        kont__event_loop_abandon(loop);
        kont_release(loop);
    }
}

bool kont__unconfined_enter(void) {
    bool outermost = !thread.running_unconfined;
    thread.running_unconfined = true;
    return outermost;
}

void kont__unconfined_leave(void) {
    kont__run_all(&thread.unconfined);
    thread.running_unconfined = false;
    leave_loop_if_unused();
}

void kont__unconfined_push(kont_task *task) {
    kont__task_queue_push(&thread.unconfined, task);
}

bool kont__unconfined_has_tasks(void) {
    return thread.unconfined.first != NULL;
}

/* As if the thread's whole life were one runBlocking. [DELAY-16] */
void kont__thread_loop_adopt(kont__event_loop *loop) {
    thread.loop = loop;
    thread.blocking_calls++;
}

/* [DISPATCH-30, DISPATCH-42] */
kont__event_loop *kont__thread_loop_enter(void) {
    if (KONT__OOM(!thread.loop && !(thread.loop = kont__event_loop_new(&kont__loop_class, 0)))) {
        return NULL;
    }
    thread.blocking_calls++;
    return thread.loop;
}

void kont__thread_loop_leave(void) {
    thread.blocking_calls--;
    leave_loop_if_unused();
}

/* Unconfined tasks come first. [DISPATCH-27, DISPATCH-31, DISPATCH-35] */
bool kont__thread_loop_run(const atomic_bool *done) {
    const kont_thread *self = kont_current_thread();
    do {
        kont_task *task = kont__task_queue_pop(&thread.unconfined);
        if (task || (task = kont__event_loop_take(thread.loop, done))) {
            kont__uncaught(kont_task_run(task));
        }
    } while (!*done && !self->is_interrupted);
    return *done || !kont_thread_interrupted();
}

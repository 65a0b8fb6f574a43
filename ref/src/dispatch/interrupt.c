/* Thread.interrupt: a flag, and a task that does nothing but end a wait. */
#include "interrupt.h"

static _Thread_local kont_thread this_thread;

kont_thread *kont_current_thread(void) {
    return &this_thread;
}

static kont_exception *nudge_run(kont_task *task) {
    kont__free(&task->proxy.object);
    return NULL;
}

static kont_exception *nudge(kont__event_loop *loop) {
    kont_task *task = kont__new(KONT__NUDGE, sizeof *task);
    kont_exception *thrown = KONT__OOM(!task)
                                 ? kont_out_of_memory()
                                 : kont__event_loop_dispatch((kont_context *)loop, NULL, task);
    if (KONT__OOM(thrown && task)) {
        nudge_run(task);
    }
    return thrown;
}

kont__event_loop *kont__wake_on_interrupt(kont__event_loop *loop) {
    kont__lock(&this_thread.lock);
    kont__event_loop *before = this_thread.loop;
    this_thread.loop = loop;
    kont_exception *thrown = loop && this_thread.is_interrupted ? nudge(loop) : NULL;
    kont__unlock(&this_thread.lock);
    kont__uncaught(thrown);
    return before;
}

kont_exception *kont_thread_interrupt(kont_thread *thread) {
    KONT__CHECK_GIVEN(thread);
    kont__lock(&thread->lock);
    thread->is_interrupted = true;
    kont_exception *thrown = thread->loop ? nudge(thread->loop) : NULL;
    kont__unlock(&thread->lock);
    return thrown;
}

bool kont_thread_interrupted(void) {
    return atomic_exchange(&this_thread.is_interrupted, false);
}

KONT__AT_LOAD static void define_nudge(void) {
    kont__run_methods[KONT__NUDGE] = nudge_run;
}

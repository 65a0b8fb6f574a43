/* An event loop as a clock: Kotlin's DelayedResumeTask and DelayedRunnableTask. */
#include "event_loop.h"

static const int64_t nanos_per_milli = 1000000;
static const int64_t max_millis = INT64_MAX / 2 / 1000000; /* 146 years: no sum overflows */

/* [DELAY-5] */
static kont_exception *dispose_timer(kont_value data, kont_exception *cause) {
    (void)cause;
    kont_task *timer = kont_as_object(data);
    kont__event_loop *self = (kont__event_loop *)timer->proxy.object.context;
    kont__mutex_lock(&self->lock);
    bool pending = timer->proxy.object.is_pending;
    if (pending) {
        kont__event_loop_remove_timer(self, timer);
    }
    if (self->retired) { /* Its thread may have been waiting only for this one. */
        kont__condition_signal(&self->changed);
    }
    kont__mutex_unlock(&self->lock);
    if (pending) {
        kont_release(timer);
    }
    return NULL;
}

/* Sets a timer, which takes `target` unless this throws, and stores how to dispose of it.
 * [DELAY-7] */
static kont_exception *set_timer(kont_context *loop, int64_t millis, void *target,
                                 kont_handler *dispose) {
    kont__event_loop *self = (kont__event_loop *)loop;
    kont_task *timer = kont__new(KONT__TIMER, sizeof *timer);
    kont__mutex_lock(&self->lock);
    if (KONT__OOM(!timer || !kont__event_loop_start_threads(self) ||
                  !kont__timer_heap_reserve(&self->timers))) {
        kont__mutex_unlock(&self->lock);
        kont_release(timer);
        return kont_out_of_memory();
    }
    timer->proxy.object.context = kont_retain(loop);
    timer->proxy.object.is_pending = true;
    timer->proxy.target = target;
    int64_t deadline =
        kont__event_loop_now(self) + (millis < max_millis ? millis : max_millis) * nanos_per_milli;
    *dispose = (kont_handler){dispose_timer, kont_object(kont__retain_new(timer))};
    kont__timer_heap_add(self->timers, (kont__alarm){deadline, timer});
    kont__event_loop_exempt(self, NULL);
    if (timer->heap_index == 0) {
        kont__condition_signal(&self->changed);
    }
    kont__mutex_unlock(&self->lock);
    return NULL;
}

/* Any dispatcher but this loop gets a task. [DELAY-8, DELAY-9] */
static kont_exception *timer_run(kont_task *task) {
    /* The target owns its timer in turn, to dispose of it, so the timer lets go. [LIFETIME-11] */
    void *target = task->proxy.target;
    task->proxy.target = NULL;
    kont_exception *thrown = kont__type_of(target) == KONT__CANCELLABLE
                                 ? kont_resume_undispatched(target, task->proxy.object.context,
                                                            kont_success(kont_unit()))
                                 : kont_task_run(target);
    kont__release_with(kont__proxy_destroy, &task->proxy.object);
    return thrown;
}

static kont_exception *resume_after_delay(kont_context *loop, int64_t millis,
                                          kont_continuation *continuation) {
    kont_handler dispose = {.run = NULL};
    kont_exception *thrown = set_timer(loop, millis, kont_retain(continuation), &dispose);
    if (KONT__OOM(thrown)) {
        kont_release(continuation);
        return thrown;
    }
    thrown = kont_invoke_on_cancellation(continuation, dispose);
    kont_value_release(dispose.data);
    return thrown;
}

/* The block that is to be cancelled may be holding the loop's own thread.
 * [TIMEOUT-15, TIMEOUT-16] */
static kont_exception *invoke_on_timeout(kont_context *loop, int64_t millis, kont_context *context,
                                         kont_task *task, kont_handler *dispose) {
    (void)loop;
    (void)context;
    return set_timer(kont__timer_thread(), millis, task, dispose);
}

const kont_dispatcher_class kont__loop_class = {
    .dispatch = kont__event_loop_dispatch,
    .schedule_resume_after_delay = resume_after_delay,
    .invoke_on_timeout = invoke_on_timeout,
};

KONT__AT_LOAD static void define_timer(void) {
    kont__destroy_methods[KONT__TIMER] = kont__proxy_destroy;
    kont__run_methods[KONT__TIMER] = timer_run;
}

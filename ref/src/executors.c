/* The dispatchers that have threads of their own, and the clock of those that have none. */
#include "event_loop.h"

#include <unistd.h>

static const kont_dispatcher_class pool_class = {.dispatch = kont__event_loop_dispatch};

static kont__event_loop pool = {.dispatcher =
                                    KONT__STATIC_DISPATCHER(KONT__EVENT_LOOP, &pool_class)};
static kont__event_loop timers = {.dispatcher =
                                      KONT__STATIC_DISPATCHER(KONT__EVENT_LOOP, &kont__loop_class)};
static pthread_once_t once = PTHREAD_ONCE_INIT;

/* [DISPATCH-23] */
static void init_loops(void) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    kont__event_loop_init(&pool, processors > 2 ? (unsigned)processors : 2);
    kont__event_loop_init(&timers, 1);
}

kont_context *kont_dispatchers_default(void) {
    pthread_once(&once, init_loops);
    return (kont_context *)&pool;
}

kont_context *kont__timer_thread(void) {
    pthread_once(&once, init_loops);
    return (kont_context *)&timers;
}

kont__dispatcher *kont__clock_of(kont_context *context) {
    kont_context *interceptor = kont__context_interceptor(context);
    bool has_clock = interceptor && kont__type_of(interceptor) != KONT__ELEMENT &&
                     ((kont__dispatcher *)interceptor)->type->schedule_resume_after_delay;
    return (kont__dispatcher *)(has_clock ? interceptor : kont__timer_thread());
}

/* A closed single-thread context cancels the job that gives it work, and passes the work on, so
 * that the job can still end. Work that races with the closing is done by the context itself.
 * [DISPATCH-22, DISPATCH-34] */
static kont_exception *dispatch(kont_context *executor, kont_context *context, kont_task *task) {
    kont__event_loop *self = (kont__event_loop *)executor;
    pthread_mutex_lock(&self->lock);
    bool closed = self->retired;
    pthread_mutex_unlock(&self->lock);
    kont_job *job = closed ? kont_context_job(context) : NULL;
    if (job) {
        kont_exception *cause =
            kont__wrap_exception(KONT_CANCELLATION_EXCEPTION, "The task was rejected",
                                 kont_exception_new(KONT_REJECTED_EXECUTION_EXCEPTION,
                                                    "The dispatcher is closed", NULL));
        kont__uncaught(kont_job_cancel(job, cause));
        kont_release(cause);
    }
    return kont__event_loop_dispatch(closed ? kont_dispatchers_default() : executor, context, task);
}

/* It has no clock, so a delay meets the closing only when its timer fires.
 * [DISPATCH-18, DELAY-15] */
kont_context *kont_single_thread_context_new(void) {
    static const kont_dispatcher_class type = {.dispatch = dispatch};
    return (kont_context *)kont__event_loop_new(&type, 1);
}

/* [DISPATCH-21] */
void kont_dispatcher_close(kont_context *dispatcher) {
    kont__event_loop *self = (kont__event_loop *)dispatcher;
    pthread_mutex_lock(&self->lock);
    self->retired = true;
    kont__condition_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

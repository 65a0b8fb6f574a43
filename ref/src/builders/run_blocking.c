/* runBlocking: a coroutine, and this thread's event loop running until it is over. */
#include "../dispatch/interrupt.h"
#include "../dispatch/thread_loop.h"
#include "coroutine.h"

static kont_exception *wake_thread(kont_job *job) {
    job->is_over = true;
    kont__event_loop_wake(job->loop);
    kont_release(job->loop);
    return NULL;
}

static const kont__job_class blocking = {"BlockingCoroutine", .scoped = true, .blocks = true,
                                         .after_completion = wake_thread};

/* An interrupt fails the coroutine, which still has to end. [POOL-11, POOL-14] */
static void run_until_over(kont_job *job, kont__event_loop *loop) {
    kont__event_loop *outer = kont__wake_on_interrupt(loop);
    while (!kont__thread_loop_run(&job->is_over)) {
        kont__uncaught(
            kont__job_cancel(job, kont_exception_new(KONT_INTERRUPTED_EXCEPTION, NULL, NULL)));
    }
    kont__wake_on_interrupt(outer);
}

/* [DISPATCH-24, DISPATCH-26, DISPATCH-29] */
static kont_result block_on(kont_context *context, kont_function *block, kont__event_loop *loop) {
    kont__coroutine coroutine;
    kont_exception *thrown = kont__coroutine_new(&blocking, context, &coroutine);
    if (thrown) {
        return kont_failure(thrown);
    }
    kont_job *job = coroutine.job;
    job->loop = kont_retain(loop);
    kont__job_attach(job, kont__job_in(context));
    thrown = kont__coroutine_start(&coroutine, block);
    if (!thrown) {
        run_until_over(job, loop);
    }
    kont_result result = thrown ? kont_failure(thrown) : kont__job_take_result(job);
    kont_release(job);
    return result;
}

/* [DISPATCH-25, DISPATCH-28] */
kont_result kont_run_blocking(kont_context *context, kont_function *block) {
    KONT__CHECK_CONTEXT(context);
    KONT__CHECK_BLOCK(block);
    kont__wake_timers_if_asleep();
    kont__event_loop *loop = kont__thread_loop_enter();
    if (KONT__OOM(!loop)) {
        return kont_failure(kont_out_of_memory());
    }
    context = kont__context_interceptor(context)
                  ? kont_retain(context)
                  : kont__context_plus(context, (kont_context *)loop);
    kont_result result =
        KONT__OOM(!context) ? kont_failure(kont_out_of_memory()) : block_on(context, block, loop);
    kont_release(context);
    kont__thread_loop_leave();
    return result;
}

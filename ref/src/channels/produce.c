/* produce and awaitClose. A producer and its channel own each other until the job completes. */
#include "../builders/coroutine.h"
#include "../stdlib/routine.h"
#include "channel.h"

typedef struct producer {
    kont_job job;
    kont_channel *channel; /* under the job's lock; NULL once it is complete */
} producer;

/* A failure that reaches neither the parent nor a receiver is reported.
 * [PRODUCE-1, PRODUCE-2, PRODUCE-4, PRODUCE-5, PRODUCE-12, PRODUCE-16, LIFETIME-17] */
static void close_produced(kont_job *job, kont_exception *cause, bool handled) {
    producer *self = (producer *)job;
    kont__lock(&job->lock);
    kont_channel *channel = self->channel;
    self->channel = NULL;
    kont__unlock(&job->lock);
    bool closed;
    kont_context *context = job->node.object.context;
    kont_exception *thrown = kont_channel_close(channel, cause, &closed);
    if (thrown) {
        kont__handle_exception(context, thrown);
    }
    if (cause && !closed && !handled) {
        kont__handle_exception(context, kont_retain(cause));
    }
    kont_release(channel);
}

/* Job.cancel is the channel's cancel. [PRODUCE-7, PRODUCE-8, PRODUCE-9] */
static kont_exception *cancel_producer(kont_job *job, kont_exception *cause) {
    kont__lock(&job->lock);
    kont_channel *channel = kont_retain(((producer *)job)->channel);
    kont__unlock(&job->lock);
    kont_exception *thrown = channel ? kont_channel_cancel(channel, cause) : NULL;
    kont_release(channel);
    return thrown;
}

static const kont__job_class producer_class = {"ProducerCoroutine", .size = sizeof(producer),
                                               .cancel = cancel_producer,
                                               .before_completion = close_produced};

static kont_exception *start_producer(kont_context *context, kont_coroutine_start start,
                                      kont_function *block, kont_channel *channel) {
    kont__coroutine coroutine;
    kont_exception *thrown = kont__coroutine_new(&producer_class, context, &coroutine);
    if (thrown) {
        return thrown;
    }
    ((producer *)coroutine.job)->channel = kont_retain(channel);
    channel->producer = coroutine.job;
    coroutine.scope = kont_object(channel);
    kont__job_attach(coroutine.job, kont__job_in(context));
    return start == KONT_START_ATOMIC ? kont__coroutine_start_atomic(&coroutine, block)
                                      : kont__coroutine_start(&coroutine, block);
}

kont_exception *kont__produce(kont_context *context, int capacity, kont_overflow overflow,
                              kont_coroutine_start start, kont_function *block,
                              kont_channel **channel) {
    kont_exception *thrown =
        kont_channel_new(capacity, overflow, (kont_on_undelivered){.run = NULL}, channel);
    if (thrown) {
        return thrown;
    }
    context = kont__with_dispatcher(context);
    thrown = KONT__OOM(!context) ? kont_out_of_memory()
                                 : start_producer(context, start, block, *channel);
    kont_release(context);
    if (thrown) {
        kont_release(*channel);
        *channel = NULL;
    }
    return thrown;
}

/* [PRODUCE-10, PRODUCE-11] */
kont_exception *kont_produce(kont_context *context, int capacity, kont_function *block,
                             kont_channel **channel) {
    KONT__CHECK_CONTEXT(context);
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(channel);
    return kont__produce(context, capacity, KONT_SUSPEND, KONT_START_DEFAULT, block, channel);
}

static kont_exception *resume_on_close(kont_value waiter, kont_exception *cause) {
    (void)cause;
    return kont_resume_with(kont_retain(kont_as_object(waiter)), kont_success(kont_unit()));
}

static kont_exception *wait_for_close(void *channel, kont_continuation *waiter) {
    return kont_channel_invoke_on_close(channel,
                                        (kont_handler){resume_on_close, kont_object(waiter)});
}

/* Its arguments are the address of the clean-up, which it moves out at once, and the clean-up's
 * data. */
KONT_ROUTINE(await_close, .arity = 2, .locals = sizeof(kont_handler)) {
    kont_handler *cleanup = kont_call_locals(call);
    KONT_BEGIN;
    *cleanup = *(kont_handler *)kont_as_pointer(call->args[0]);
    ((kont_handler *)kont_as_pointer(call->args[0]))->run = NULL;
    KONT_TRY(kont_suspend_cancellable_coroutine(call->frame, wait_for_close,
                                                kont_as_object(call->data)));
    KONT_RETURN(kont__finally(result, cleanup->run ? cleanup->run(cleanup->data, NULL) : NULL));
}

/* [PRODUCE-6, PRODUCE-13, PRODUCE-14, PRODUCE-15] */
kont_result kont_channel_await_close(kont_channel *channel, kont_handler cleanup,
                                     kont_continuation *caller) {
    KONT__CHECK_CHANNEL(channel);
    KONT__CHECK_GIVEN(caller);
    if (!channel->producer || channel->producer != kont__job_in(caller->object.context)) {
        return kont_failure(kont__illegal_state("Only the producer itself can call awaitClose"));
    }
    kont_result result =
        kont_routine_call(&await_close, kont_object(channel),
                          (kont_value[]){kont_pointer(&cleanup), cleanup.data}, caller);
    if (KONT__OOM(cleanup.run)) { /* The routine never began. */
        return kont__finally(result, cleanup.run(cleanup.data, NULL));
    }
    return result;
}

/* send and trySend. */
#include "../stdlib/routine.h"
#include "channel.h"

/* A receiver was cancelled with the element on its way. [CHANNEL-11, CHANNEL-24, RACE-19] */
static kont_exception *report_withheld(kont_value channel, kont_exception *cause,
                                       kont_value element, kont_context *context) {
    (void)cause;
    kont__report_undelivered_in(kont_as_object(channel), element, context);
    return NULL;
}

/* Under the lock, which it releases. Only a send reports its own element.
 * [CHANNEL-25, CHANNEL-37] */
static kont_result drop_one(kont_channel *self, kont__waiter *sender) {
    bool drops_oldest = self->overflow == KONT_DROP_OLDEST;
    kont_value dropped =
        drops_oldest ? kont__deque_take_first(&self->buffer) : kont_value_retain(sender->argument);
    if (drops_oldest) {
        kont__deque_push(&self->buffer, sender->argument);
    }
    sender->has_element = false;
    kont__unlock(&self->lock);
    bool is_send = sender->operation && !sender->claim;
    kont_exception *thrown =
        drops_oldest || is_send ? kont__report_undelivered(self, dropped) : NULL;
    kont_value_release(dropped);
    return kont_unit_or(thrown);
}

/* To the first receiver, or else into the buffer.
 * [CHANNEL-1, CHANNEL-2, CHANNEL-6, CHANNEL-7, CHANNEL-9, CHANNEL-13, RACE-17, RACE-18] */
static kont_result attempt_send(kont__waiter *sender, bool queues) {
    kont_channel *self = sender->source;
    kont_on_cancellation withheld = {self->on_undelivered.run ? report_withheld : NULL,
                                     kont_object(self)};
    kont__waiter *receiver = NULL;
    kont_result result = kont_success(kont_unit());
    kont__lock(&self->lock);
    if (self->is_closed) {
        result = kont_failure(kont__send_exception(self));
    } else if ((receiver = kont__claim_first(&self->receivers, kont_success(sender->argument),
                                             withheld))) {
        sender->has_element = false;
    } else if (self->buffer.count == self->capacity) {
        if (self->overflow != KONT_SUSPEND) {
            return drop_one(self, sender);
        }
        result = kont__must_wait(&self->senders, sender, queues);
    } else if (KONT__OOM(!kont__deque_reserve(&self->buffer))) {
        result = kont_failure(kont_out_of_memory());
    } else {
        kont__deque_push(&self->buffer, sender->argument);
        sender->has_element = false;
    }
    kont__unlock(&self->lock);
    return receiver ? kont_unit_or(kont__waiter_deliver(receiver)) : result;
}

/* [CHANNEL-10, CHANNEL-23] */
static void stop_sending(kont__waiter *sender, kont_context *context) {
    kont_channel *self = sender->source;
    kont__lock(&self->lock);
    kont__waiter_remove(sender);
    bool is_lost = sender->has_element;
    sender->has_element = false;
    kont__unlock(&self->lock);
    if (is_lost) {
        kont__report_undelivered_in(self, sender->argument, context);
    }
}

const kont__operation kont__sending = {attempt_send, stop_sending};

static kont_exception *fail_at_once(void *thrown, kont_continuation *continuation) {
    return kont_resume_with(kont_retain(continuation), kont_failure(kont_retain(thrown)));
}

/* Takes `thrown`. If the sender could have waited, its own cancellation comes first.
 * [CHANNEL-22, CHANNEL-27] */
static kont_result refuse_element(kont_channel *self, kont_value element, kont_exception *thrown,
                                  kont_continuation *caller) {
    kont_exception *worse = kont__report_undelivered(self, element);
    if (worse) {
        kont_exception_add_suppressed(worse, thrown);
        kont_release(thrown);
        thrown = worse;
    }
    if (self->overflow != KONT_SUSPEND) {
        return kont_failure(thrown);
    }
    kont_result result = kont_suspend_cancellable_coroutine(caller, fail_at_once, thrown);
    kont_release(thrown);
    return result;
}

kont_result kont_channel_send(kont_channel *channel, kont_value element,
                              kont_continuation *caller) {
    KONT__CHECK_CHANNEL(channel);
    KONT__CHECK_GIVEN(caller);
    kont__waiter request = {
        .operation = &kont__sending, .source = channel, .argument = element, .has_element = true};
    kont_result result = kont__perform(&request, caller);
    return request.has_element
               ? refuse_element(channel, element, kont_result_exception(result), caller)
               : result;
}

/* [CHANNEL-14] */
kont_result kont_channel_try_send(kont_channel *channel, kont_value element) {
    KONT__CHECK_CHANNEL(channel);
    kont__waiter request = {.source = channel, .argument = element, .has_element = true};
    kont_result result = attempt_send(&request, false);
    if (kont_is_suspended(result)) {
        return kont__failed_result();
    }
    kont_exception *thrown = kont_result_exception(result);
    if (request.has_element && !KONT__OOM(thrown == kont_out_of_memory())) {
        result = kont__closed_result(thrown);
        kont_release(thrown);
    }
    return result;
}

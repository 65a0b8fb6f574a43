/* close, cancel and invokeOnClose. Once a channel is closed nobody joins its queues, so they can be
 * emptied one waiter at a time, with the lock released for each. */
#include "channel.h"

/* Resumes each waiter of a queue with what a closed channel has for it. */
static kont_exception *dismiss(kont_channel *self, kont__link *queue) {
    kont_exception *thrown = NULL;
    kont__lock(&self->lock);
    for (kont__waiter *waiter; (waiter = kont__queue_first(queue));) {
        kont_result result = waiter->operation == &kont__sending
                                 ? kont_failure(kont__send_exception(self))
                                 : kont__end_of_channel(waiter->operation, self);
        bool won = kont__waiter_claim(waiter, result, KONT__NO_HANDLER);
        kont__unlock(&self->lock);
        kont_result_release(result);
        thrown = kont__first_thrown(thrown, kont__waiter_deliver(won ? waiter : NULL));
        kont__lock(&self->lock);
    }
    kont__unlock(&self->lock);
    return thrown;
}

/* Under the lock: moves out the newest element, and its sender, if any, to the front of `refused`.
 */
static bool take_newest(kont_channel *self, kont__link *refused, kont_value *element) {
    if (kont__queue_first(&self->senders)) {
        kont__waiter *sender = (kont__waiter *)self->senders.previous;
        kont__unlink(&sender->link);
        kont__link_before(refused->next, &sender->link);
        sender->has_element = false;
        *element = kont_value_retain(sender->argument);
        return true;
    }
    if (self->buffer.count == 0) {
        return false;
    }
    *element = kont__deque_take_last(&self->buffer);
    return true;
}

/* Every element is reported before any sender goes on.
 * [CHANNEL-21, CHANNEL-28, CHANNEL-35, CHANNEL-36, LIFETIME-16] */
static kont_exception *drop_elements(kont_channel *self) {
    kont__link refused;
    kont__queue_init(&refused);
    kont_exception *thrown = NULL;
    kont__lock(&self->lock);
    for (kont_value element; take_newest(self, &refused, &element);) {
        kont__unlock(&self->lock);
        thrown = kont__first_thrown(thrown, kont__report_undelivered(self, element));
        kont_value_release(element);
        kont__lock(&self->lock);
    }
    kont__unlock(&self->lock);
    return kont__first_thrown(thrown, dismiss(self, &refused));
}

/* Takes the handler's data. */
static kont_exception *run_close_handler(kont_channel *self, kont_handler handler) {
    kont_exception *thrown = handler.run ? handler.run(handler.data, self->cause) : NULL;
    kont_value_release(handler.data);
    return thrown;
}

/* Only the first cause counts, and the handler comes last. [CHANNEL-19, CHANNEL-29, RACE-21] */
static kont_exception *close_or_cancel(kont_channel *self, kont_exception *cause, bool cancels,
                                       bool *closed) {
    kont__lock(&self->lock);
    kont_handler handler = self->close_handler;
    self->close_handler = (kont_handler){.run = NULL};
    *closed = !self->is_closed;
    if (*closed) {
        self->cause = kont_retain(cause);
    }
    self->is_closed = true;
    self->is_cancelled |= cancels;
    kont__unlock(&self->lock);

    kont_retain(self); /* A waiter that goes on may free whatever lent it to the caller. */
    kont_exception *thrown = *closed ? dismiss(self, &self->receivers) : NULL;
    thrown = kont__first_thrown(thrown, cancels ? drop_elements(self) : NULL);
    thrown = kont__first_thrown(thrown, run_close_handler(self, handler));
    kont_release(self);
    return thrown;
}

kont_exception *kont_channel_close(kont_channel *channel, kont_exception *cause, bool *closed) {
    KONT__CHECK_CHANNEL(channel);
    KONT__CHECK(!cause || kont__type_of(cause) == KONT__EXCEPTION, "`cause` is not an exception");
    KONT__CHECK_GIVEN(closed);
    return close_or_cancel(channel, cause, false, closed);
}

kont_exception *kont__cancel_channel(kont_channel *self, kont_exception *cause) {
    bool closed;
    return close_or_cancel(self, cause, true, &closed);
}

/* A producer that was cancelled, or has failed, leaves its elements. [PRODUCE-3, PRODUCE-7] */
kont_exception *kont_channel_cancel(kont_channel *channel, kont_exception *cause) {
    KONT__CHECK_CHANNEL(channel);
    KONT__CHECK(!cause || kont__type_of(cause) == KONT__EXCEPTION, "`cause` is not an exception");
    kont_job *producer = channel->producer;
    if (producer && kont_job_is_cancelled(producer)) {
        return NULL;
    }
    cause = cause ? kont_retain(cause)
                  : kont_exception_new(KONT_CANCELLATION_EXCEPTION, "Channel was cancelled", NULL);
    kont_exception *thrown = kont__cancel_channel(channel, cause);
    if (producer) {
        thrown = kont__first_thrown(thrown, kont__job_cancel(producer, kont_retain(cause)));
    }
    kont_release(cause);
    return thrown;
}

/* [CHANNEL-30] */
kont_exception *kont_channel_invoke_on_close(kont_channel *channel, kont_handler handler) {
    KONT__CHECK_CHANNEL(channel);
    kont__lock(&channel->lock);
    bool is_second = channel->has_close_handler;
    bool is_closed = channel->is_closed;
    channel->has_close_handler = true;
    if (!is_second && !is_closed) {
        channel->close_handler = handler;
        kont_value_retain(handler.data);
    }
    kont__unlock(&channel->lock);
    if (is_second) {
        return kont__illegal_state("Another handler is already registered");
    }
    return is_closed && handler.run ? handler.run(handler.data, channel->cause) : NULL;
}

/* Making a channel, asking after it, and telling it of an element that is lost. */
#include "channel.h"

/* A policy that drops needs a buffer of at least one. [CHANNEL-3, CHANNEL-4, CHANNEL-5] */
static size_t buffer_size(int capacity, kont_overflow overflow) {
    if (capacity > 0) {
        return (size_t)capacity;
    }
    if (overflow != KONT_SUSPEND) {
        return 1;
    }
    return capacity == KONT_BUFFERED ? KONT__DEFAULT_CAPACITY : 0;
}

/* The buffer is allocated as elements come. [CHANNEL-8, CHANNEL-42] */
kont_exception *kont_channel_new(int capacity, kont_overflow overflow,
                                 kont_on_undelivered on_undelivered, kont_channel **channel) {
    KONT__CHECK((unsigned)overflow <= KONT_DROP_LATEST, "`overflow` is not a kont_overflow");
    KONT__CHECK_GIVEN(channel);
    *channel = NULL;
    if (capacity < KONT_BUFFERED || (capacity == KONT_CONFLATED && overflow != KONT_SUSPEND)) {
        return kont__illegal_argument("No channel has this capacity with this policy");
    }
    kont_channel *self = kont__new(KONT__CHANNEL, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_out_of_memory();
    }
    overflow = capacity == KONT_UNLIMITED ? KONT_SUSPEND : overflow; /* It never overflows. */
    self->overflow = capacity == KONT_CONFLATED ? KONT_DROP_OLDEST : overflow;
    self->capacity = buffer_size(capacity, self->overflow);
    self->on_undelivered = on_undelivered;
    kont_value_retain(on_undelivered.data);
    kont__queue_init(&self->senders);
    kont__queue_init(&self->receivers);
    *channel = self;
    return NULL;
}

/* Its waiters would own it, so it has none. [LIFETIME-14] */
static void channel_destroy(void *object) {
    kont_channel *self = object;
    kont__deque_destroy(&self->buffer);
    kont_value_release(self->on_undelivered.data);
    kont_value_release(self->close_handler.data);
    kont_release(self->cause);
    kont_release(self->producer);
}

/* [CHANNEL-26, CHANNEL-39] */
kont_exception *kont__report_undelivered(kont_channel *self, kont_value element) {
    kont_on_undelivered handler = self->on_undelivered;
    kont_exception *thrown = handler.run ? handler.run(handler.data, element) : NULL;
    return thrown ? kont__wrap_exception(KONT_UNDELIVERED_ELEMENT_EXCEPTION,
                                         "Exception in undelivered element handler", thrown)
                  : NULL;
}

void kont__report_undelivered_in(kont_channel *self, kont_value element, kont_context *context) {
    kont_exception *thrown = kont__report_undelivered(self, element);
    if (thrown) {
        kont__handle_exception(context, thrown);
    }
}

/* [CHANNEL-15] */
kont_exception *kont__send_exception(kont_channel *self) {
    return self->cause
               ? kont_retain(self->cause)
               : kont_exception_new(KONT_CLOSED_SEND_CHANNEL_EXCEPTION, "Channel was closed", NULL);
}

typedef struct channel_state {
    bool is_closed;
    bool has_elements;
} channel_state;

/* [CHANNEL-20] */
static channel_state state_of_channel(kont_channel *self) {
    kont__lock(&self->lock);
    channel_state now = {self->is_closed,
                         !self->is_cancelled &&
                             (self->buffer.count > 0 || kont__queue_first(&self->senders))};
    kont__unlock(&self->lock);
    return now;
}

bool kont_channel_is_closed_for_send(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    return state_of_channel(channel).is_closed;
}

bool kont_channel_is_closed_for_receive(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    channel_state now = state_of_channel(channel);
    return now.is_closed && !now.has_elements;
}

bool kont_channel_is_empty(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    channel_state now = state_of_channel(channel);
    return !now.is_closed && !now.has_elements;
}

KONT__AT_LOAD static void define_channel(void) {
    kont__destroy_methods[KONT__CHANNEL] = channel_destroy;
}

/* A channel: a buffer, a queue of senders and a queue of receivers, under one lock. Senders wait
 * only while the buffer is full, and receivers only while there is nothing to receive. */
#ifndef KONT__CHANNEL_H
#define KONT__CHANNEL_H

#include "../objects/deque.h"
#include "../sync/waiter.h"

enum {
    KONT__DEFAULT_CAPACITY = 64
};

struct kont_channel {
    kont__object object;
    size_t capacity;
    kont_overflow overflow;
    kont_on_undelivered on_undelivered;
    kont_job *producer; /* owned; NULL unless produce made it */

    kont__spin_lock lock; /* guards the rest */
    bool is_closed;
    bool is_cancelled; /* what it still holds is on its way to on_undelivered */
    bool has_close_handler;
    kont_exception *cause; /* never changes once it is closed */
    kont_handler close_handler;
    kont__deque buffer;
    kont__link senders;
    kont__link receivers;
};

#define KONT__CHECK_CHANNEL(argument) KONT__CHECK_TYPE(argument, KONT__CHANNEL, "a channel")

/* channel.c */

/* Tells on_undelivered, and gives what that threw, wrapped. */
kont_exception *kont__report_undelivered(kont_channel *self, kont_value element);

/* The same, where the exception is for the handler of `context`. */
void kont__report_undelivered_in(kont_channel *self, kont_value element, kont_context *context);

/* What a sender of a closed channel throws. */
kont_exception *kont__send_exception(kont_channel *self);

/* result.c */

/* The ChannelResult of an operation that would have had to wait. */
kont_result kont__failed_result(void);

/* That of a closed channel. Retains `cause`, which may be NULL. */
kont_result kont__closed_result(kont_exception *cause);

/* That of what kont__receiving_catching has given, which it takes. A failure passes through. */
kont_result kont__received_result(kont_channel *self, kont_result received);

/* send.c */

extern const kont__operation kont__sending;

/* receive.c */

/* They differ in what a closed channel gives: the first throws, and the second gives
 * kont__no_value(). The last does that for a normal end, and throws a cause. */
extern const kont__operation kont__receiving;
extern const kont__operation kont__receiving_catching;
extern const kont__operation kont__receiving_next;

kont_result kont__receive_as(const kont__operation *operation, kont_channel *self,
                             kont_continuation *caller);

/* What a receiver gets from a channel that is closed and empty. */
kont_result kont__end_of_channel(const kont__operation *operation, kont_channel *self);

/* close.c */

/* Cancels the channel, and not its producer. */
kont_exception *kont__cancel_channel(kont_channel *self, kont_exception *cause);

/* iterate.c */

/* `for (element in channel) action(element)`. */
kont_result kont__channel_for_each(kont_channel *self, kont_function *action,
                                   kont_continuation *caller);

/* produce.c */

/* produce, in the mode DEFAULT or ATOMIC. */
kont_exception *kont__produce(kont_context *context, int capacity, kont_overflow overflow,
                              kont_coroutine_start start, kont_function *block,
                              kont_channel **channel);

#endif

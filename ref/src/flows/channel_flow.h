/* Flows whose values come through a channel: Kotlin's ChannelFlow. One is a wrapper around an
 * ordinary flow, its producer, which a coroutine of its own collects into the channel. */
#ifndef KONT__CHANNEL_FLOW_H
#define KONT__CHANNEL_FLOW_H

#include "flow.h"

/* The capacity of a flow that needs a channel only if it changes the dispatcher. */
enum {
    KONT__OPTIONAL_CHANNEL = -3
};

/* What flowOn and buffer ask for. */
typedef struct kont__buffering {
    kont_context *context;
    int capacity;
    kont_overflow overflow;
} kont__buffering;

static inline kont__buffering kont__buffering_of_size(int capacity) {
    return (kont__buffering){kont_empty_context(), capacity, KONT_SUSPEND};
}

typedef enum kont__producer_kind {
    KONT__UPSTREAM, /* any flow, to which flowOn or buffer has given the channel */
    KONT__RECEIVER, /* that of receiveAsFlow or consumeAsFlow, which has another channel */
    KONT__SENDER,   /* one that needs the channel, as its values may come from several coroutines */
    KONT__MERGER    /* the same, but it does not start at all if it is cancelled first */
} kont__producer_kind;

typedef struct kont__channel_flow {
    kont_flow flow;
    kont_flow *producer;
    kont_context *context;
    KONT__OWNS_THE_ABOVE;
    int capacity;
    kont_overflow overflow;
    kont__producer_kind kind;
} kont__channel_flow;

static inline kont__buffering kont__buffering_of(const kont__channel_flow *self) {
    return (kont__buffering){self->context, self->capacity, self->overflow};
}

/* channel_flow.c */

/* Takes `producer`, and passes its errors on. */
kont_flow *kont__channel_flow_new(kont__producer_kind kind, kont_flow *producer,
                                  kont__buffering buffering);

/* The flow itself if it is one of these, and otherwise NULL. */
kont__channel_flow *kont__as_channel_flow(kont_flow *flow);

/* produce { flow.collect { send(it) } }, which fuses with nothing. */
kont_exception *kont__produce_plainly(kont_flow *flow, kont_context *context, int capacity,
                                      kont_channel **channel);

/* fusion.c */

/* A new flow with the same producer, and with other buffering. */
kont_flow *kont__rebuffered(const kont__channel_flow *self, kont__buffering buffering);

/* as_flow.c, for the producer of the kind KONT__RECEIVER. */

/* Its channel, borrowed. */
kont_channel *kont__channel_of_receiver(kont_flow *receiver);

/* IllegalStateException if this is not the first use of a consumeAsFlow. */
kont_exception *kont__use_receiver(kont_flow *receiver);

/* A copy that has not been used. */
kont_flow *kont__unused_receiver(kont_flow *receiver);

#endif

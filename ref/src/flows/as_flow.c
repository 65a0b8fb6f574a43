/* receiveAsFlow and consumeAsFlow. */
#include "../channels/channel.h"
#include "channel_flow.h"

typedef struct receiver_flow {
    kont_flow flow;
    kont_channel *channel;
    void *use; /* a box, which all collections share, of an atomic_bool: whether there was one */
    KONT__OWNS_THE_ABOVE;
    bool consumes;
} receiver_flow;

/* [BUFFER-13, BUFFER-14, BUFFER-24] */
KONT_ROUTINE(emit_received, .arity = 0) {
    receiver_flow *self = kont__self(call);
    return self->consumes
               ? kont_channel_consume_each(self->channel, self->flow.downstream, call->frame)
               : kont__channel_for_each(self->channel, self->flow.downstream, call->frame);
}

static kont_flow *receiver_new(kont_channel *channel, bool consumes) {
    return KONT__NEW_FLOW(receiver_flow, &emit_received, .channel = kont_retain(channel),
                          .use = kont__given(kont_box_new(sizeof(atomic_bool), NULL)),
                          .consumes = consumes);
}

kont_channel *kont__channel_of_receiver(kont_flow *receiver) {
    return ((receiver_flow *)receiver)->channel;
}

kont_exception *kont__use_receiver(kont_flow *receiver) {
    receiver_flow *self = (receiver_flow *)receiver;
    atomic_bool *was_used = kont_box_data(self->use);
    return self->consumes && atomic_exchange(was_used, true)
               ? kont__illegal_state("A consumeAsFlow can be collected just once")
               : NULL;
}

kont_flow *kont__unused_receiver(kont_flow *receiver) {
    receiver_flow *self = (receiver_flow *)receiver;
    return receiver_new(self->channel, self->consumes);
}

kont_flow *kont_channel_receive_as_flow(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    return kont__channel_flow_new(KONT__RECEIVER, receiver_new(channel, false),
                                  kont__buffering_of_size(KONT__OPTIONAL_CHANNEL));
}

kont_flow *kont_channel_consume_as_flow(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    return kont__channel_flow_new(KONT__RECEIVER, receiver_new(channel, true),
                                  kont__buffering_of_size(KONT__OPTIONAL_CHANNEL));
}

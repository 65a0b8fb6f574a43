/* receiveAsFlow and consumeAsFlow. The flow's operand is the channel, and its number says whether
 * it consumes. */
#include "../channels/channel.h"
#include "flow.h"

kont_exception *kont__mark_consumed(kont_flow *flow) {
    return flow->number && atomic_exchange(&flow->is_consumed, true)
               ? kont__illegal_state("A consumeAsFlow can be collected just once")
               : NULL;
}

/* [BUFFER-13, BUFFER-14] */
KONT_ROUTINE(emit_received, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    return (stage->flow->number ? kont_channel_consume_each : kont__channel_for_each)(
        stage->flow->operand, stage->downstream, call->frame);
}

KONT_ROUTINE(collect_channel, .arity = 0) {
    kont_flow *flow = kont__stage_of(call)->flow;
    bool is_direct = flow->buffering.capacity == KONT__OPTIONAL_CHANNEL;
    kont_exception *thrown = is_direct ? kont__mark_consumed(flow) : NULL;
    return thrown ? kont_failure(thrown)
                  : kont_routine_call(is_direct ? &emit_received : &kont__through_channel,
                                      call->data, NULL, call->frame);
}

const kont__flow_class kont__channel_as_flow_class = {.collect = &collect_channel,
                                                      .produce = &emit_received};

static kont_flow *channel_as_flow(kont_channel *channel, bool consumes) {
    kont_flow *self = kont__source(&kont__channel_as_flow_class);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->operand = kont_retain(channel);
    self->number = consumes;
    self->buffering = (kont__buffering){kont_empty_context(), KONT__OPTIONAL_CHANNEL, KONT_SUSPEND};
    return self;
}

kont_flow *kont_channel_receive_as_flow(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    return channel_as_flow(channel, false);
}

kont_flow *kont_channel_consume_as_flow(kont_channel *channel) {
    KONT__CHECK_CHANNEL(channel);
    return channel_as_flow(channel, true);
}

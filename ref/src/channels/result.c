/* ChannelResult. Only a failed one is an object of its own: a proxy of its cause. */
#include "channel.h"

static kont__proxy would_wait = {.object.type = KONT__CHANNEL_FAILURE};
static kont__proxy closed_normally = {.object.type = KONT__CHANNEL_FAILURE};

kont_result kont__failed_result(void) {
    return kont_success(kont_object(&would_wait));
}

kont_result kont__closed_result(kont_exception *cause) {
    if (!cause) {
        return kont_success(kont_object(&closed_normally));
    }
    kont__proxy *self = kont__new(KONT__CHANNEL_FAILURE, sizeof *self);
    if (KONT__OOM(!self)) {
        return kont_failure(kont_out_of_memory());
    }
    self->target = kont_retain(cause);
    return kont_success(kont_object(self));
}

bool kont_channel_result_is_success(kont_value result) {
    return !kont__is_among(kont_as_object(result), KONT__CHANNEL_FAILURE, KONT__CHANNEL_FAILURE);
}

bool kont_channel_result_is_closed(kont_value result) {
    return !kont_channel_result_is_success(result) && kont_as_object(result) != &would_wait;
}

kont_exception *kont_channel_result_exception(kont_value result) {
    return kont_channel_result_is_success(result) ? NULL
                                                  : ((kont__proxy *)kont_as_object(result))->target;
}

KONT__AT_LOAD static void define_channel_failure(void) {
    kont__destroy_methods[KONT__CHANNEL_FAILURE] = kont__proxy_destroy;
}

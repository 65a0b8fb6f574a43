/* ChannelResult. A failed one is a proxy of its cause. A successful one is the element itself, or a
 * proxy of an element that would be taken for a ChannelResult. [CHANNEL-41] */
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

kont_result kont__received_result(kont_channel *self, kont_result received) {
    kont_value element = kont_result_value(received);
    if (!kont__is_value(element)) {
        return kont__closed_result(self->cause);
    }
    if (!kont__is_among(kont_as_object(element), KONT__CHANNEL_SUCCESS, KONT__CHANNEL_FAILURE)) {
        return received;
    }
    kont__proxy *success = kont__new(KONT__CHANNEL_SUCCESS, sizeof *success);
    if (KONT__OOM(!success)) {
        kont__uncaught(kont__report_undelivered(self, element));
        kont_value_release(element);
        return kont_failure(kont_out_of_memory());
    }
    success->target = kont_as_object(element);
    return kont_success(kont_object(success));
}

bool kont_channel_result_is_success(kont_value result) {
    return !kont__is_among(kont_as_object(result), KONT__CHANNEL_FAILURE, KONT__CHANNEL_FAILURE);
}

bool kont_channel_result_is_closed(kont_value result) {
    return !kont_channel_result_is_success(result) && kont_as_object(result) != &would_wait;
}

kont_value kont_channel_result_value(kont_value result) {
    kont__proxy *self = kont_as_object(result);
    if (!kont__is_among(self, KONT__CHANNEL_SUCCESS, KONT__CHANNEL_FAILURE)) {
        return result;
    }
    return kont_channel_result_is_success(result) ? kont_object(self->target) : kont_null();
}

kont_exception *kont_channel_result_exception(kont_value result) {
    return kont_channel_result_is_success(result) ? NULL
                                                  : ((kont__proxy *)kont_as_object(result))->target;
}

KONT__AT_LOAD static void define_channel_results(void) {
    kont__destroy_methods[KONT__CHANNEL_SUCCESS] = kont__proxy_destroy;
    kont__destroy_methods[KONT__CHANNEL_FAILURE] = kont__proxy_destroy;
}

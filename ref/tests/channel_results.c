/* A ChannelResult as an element: it must not be taken for the result of receiving it. */
#include "support.h"

#include <kont/routine.h>

static kont_channel *channel_new(void) {
    kont_channel *channel;
    REQUIRE(!kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    return channel;
}

/* What tryReceive gives for an empty channel, or for a closed one. */
static kont_value failed_result(bool is_closed) {
    kont_channel *channel = channel_new();
    bool closed;
    REQUIRE(!is_closed || !kont_channel_close(channel, NULL, &closed));
    kont_value result = kont_result_value(kont_channel_try_receive(channel));
    kont_release(channel);
    return result;
}

static kont_value collected[3];
static size_t collected_count;

KONT_ROUTINE(notes_a_value, .arity = 1) {
    REQUIRE(collected_count < 3);
    collected[collected_count++] = call->args[0];
    return kont_success(kont_unit());
}

KONT_ROUTINE(buffers_its_data, .arity = 0) {
    kont_flow *flow = kont_flow_of((kont_value[]){kont_int(1), call->data, kont_int(3)}, 3);
    flow = kont_flow_buffer(flow, KONT_BUFFERED, KONT_SUSPEND);
    call->held[0] = kont_object(flow);
    call->held[1] = kont_object(kont_routine_new(&notes_a_value, kont_null()));
    return kont_flow_collect(flow, kont_as_object(call->held[1]), call->frame);
}

START_TEST(a_failed_result_passes_through_a_buffer) {
    kont_value failed = failed_result(_i);
    collected_count = 0;
    ck_assert(!kont_is_failure(run_routine(&buffers_its_data, failed)));
    ck_assert_uint_eq(collected_count, 3);
    ck_assert(kont_same(collected[1], failed));
    kont_value_release(failed);
}
END_TEST

START_TEST(results_nest_to_any_depth) {
    kont_channel *channel = channel_new();
    kont_value element = failed_result(_i);
    ck_assert(kont_same(kont_channel_result_value(element), kont_null()));
    for (int depth = 0; depth < 3; depth++) {
        kont_value sent = kont_result_value(kont_channel_try_send(channel, element));
        ck_assert(kont_same(kont_channel_result_value(sent), kont_unit()));
        kont_value received = kont_result_value(kont_channel_try_receive(channel));
        ck_assert(kont_channel_result_is_success(received));
        ck_assert(!kont_channel_result_is_closed(received));
        ck_assert(kont_same(kont_channel_result_value(received), element));
        kont_hold(&element, received);
    }
    kont_value_release(element);
    kont_release(channel);
}
END_TEST

TCase *channel_result_tests(void) {
    TCase *tests = case_new("channel-results");
    tcase_add_loop_test(tests, a_failed_result_passes_through_a_buffer, 0, 2);
    tcase_add_loop_test(tests, results_nest_to_any_depth, 0, 2);
    return tests;
}

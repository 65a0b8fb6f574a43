/* Tours of what allocates in order to be freed, or told apart: cycles, sharings without a job, and
 * nested ChannelResults. */
#include "tours.h"

static kont_exception *exceptions[3];
static kont_job *deferred;
static kont_channel *channel;
static kont_flow *upstream;
static kont_flow *hot;

static kont_exception *make_exception(size_t index, kont_exception *cause) {
    kont_exception *made = kont_exception_new(KONT_EXCEPTION, NULL, cause);
    *keep((void *)&exceptions[index]) = made;
    return made == kont_out_of_memory() ? made : NULL;
}

static kont_exception *suppress(size_t index, size_t other) {
    return kont_exception_add_suppressed(exceptions[index], exceptions[other])
               ? NULL
               : kont_out_of_memory();
}

KONT_ROUTINE(closing_cycles, .arity = 0) {
    KONT_BEGIN;
    DO(make_exception(0, NULL));
    DO(make_exception(1, exceptions[0]));
    DO(make_exception(2, exceptions[1]));
    DO(suppress(0, 1));
    DO(suppress(1, 2));
    DO(suppress(0, 2));
    note(kont_exception_suppressed(exceptions[0], 1) == exceptions[2]);
    KONT_END;
}

KONT_ROUTINE(returns_its_context, .arity = 1) {
    return kont_success(kont_value_retain(call->args[0]));
}

KONT_ROUTINE(deferring_itself, .arity = 0) {
    KONT_BEGIN;
    keep((void *)&deferred);
    DO(kont_async(kont_call_context(call), KONT_START_DEFAULT, function_of(&returns_its_context),
                  &deferred));
    KONT_AWAIT(kont_deferred_await(deferred, call->frame));
    note(kont_context_job(kont_as_object(kont_result_value(result))) == deferred);
    KONT_END;
}

/* Sends what tryReceive gives for the empty channel. */
KONT_ROUTINE(sends_a_failed_result, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_channel_try_receive(channel));
    KONT_RETURN(kont_channel_try_send(channel, kont_result_value(result)));
}

static void note_nested(kont_result result) {
    kont_value outer = kont_result_value(result);
    note(kont_channel_result_is_success(outer) &&
         !kont_channel_result_is_success(kont_channel_result_value(outer)));
}

KONT_ROUTINE(nesting_results, .arity = 0) {
    KONT_BEGIN;
    keep((void *)&channel);
    DO(kont_channel_new(1, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    KONT_AWAIT(kont_routine_call(&sends_a_failed_result, kont_null(), NULL, call->frame));
    KONT_AWAIT(kont_channel_try_receive(channel));
    note_nested(result);
    KONT_AWAIT(kont_routine_call(&sends_a_failed_result, kont_null(), NULL, call->frame));
    KONT_AWAIT(kont_select(&(kont_clause){.kind = KONT_ON_RECEIVE_CATCHING, .source = channel}, 1,
                           NULL, call->frame));
    note_nested(result);
    keep((void *)&deferred);
    DO(kont_launch(kont_call_context(call), KONT_START_DEFAULT, function_of(&sends_a_failed_result),
                   &deferred));
    KONT_AWAIT(kont_channel_receive_catching(channel, call->frame));
    note_nested(result);
    KONT_END;
}

/* The release is here, so that its allocations fail too. */
static kont_result release_hot_flow(void) {
    note(kont_as_int(kont_state_flow_value(hot)));
    kont_release(hot);
    return kont_success(kont_unit());
}

static kont_exception *make_upstream(void) {
    keep((void *)&upstream);
    return kont_state_flow_new(kont_int(7), &upstream);
}

KONT_ROUTINE(sharing_without_a_job, .arity = 0) {
    static kont_sharing sharing;
    KONT_BEGIN;
    DO(make_upstream());
    for (sharing.start = KONT_EAGERLY; sharing.start <= KONT_WHILE_SUBSCRIBED; sharing.start++) {
        DO(kont_flow_state_in(upstream, kont_dispatchers_unconfined(), sharing, kont_int(7), &hot));
        KONT_AWAIT(release_hot_flow());
    }
    KONT_END;
}

KONT_ROUTINE(first_state_without_a_job, .arity = 0) {
    KONT_BEGIN;
    DO(make_upstream());
    KONT_AWAIT(kont_flow_state_in_first(upstream, kont_dispatchers_unconfined(), call->frame));
    note(kont_as_int(kont_state_flow_value(kont_as_object(kont_result_value(result)))));
    KONT_END;
}

const tour lifetime_tours[] = {{&closing_cycles, "1"},
                               {&deferring_itself, "1"},
                               {&nesting_results, "1 1 1"},
                               {&sharing_without_a_job, "7 7 7"},
                               {&first_state_without_a_job, "7"},
                               {0}};

/* SharingStarted: when the coroutine of shareIn or stateIn collects its upstream. */
#include "sharing.h"

KONT__COLLECTOR(emit_to_hot_flow) {
    kont__sharer *self = kont__self(call);
    return kont_shared_flow_emit(self->hot, call->args[0], call->frame);
}

/* [SHARING-1, SHARING-6, SHARING-12] */
KONT_ROUTINE(share_eagerly, .arity = 0) {
    kont__sharer *self = kont__self(call);
    return kont__collect_into(self->upstream, &emit_to_hot_flow, call);
}

static kont_result is_positive(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    return kont_success(kont_int(kont_as_int(args[0]) > 0));
}

static kont_result await_first_subscriber(kont_flow *hot, kont_continuation *caller) {
    static const kont_function_class type = {1, is_positive, NULL};
    static kont_function predicate = {.object.type = KONT__FUNCTION, .type = &type};
    kont_flow *count = kont_shared_flow_subscription_count(hot);
    kont_result result = kont_flow_first(count, &predicate, caller);
    kont_release(count);
    return result;
}

/* [SHARING-2] */
KONT_ROUTINE(share_lazily, .arity = 0) {
    kont__sharer *self = kont__self(call);
    KONT_BEGIN;
    KONT_AWAIT(await_first_subscriber(self->hot, call->frame));
    KONT_RETURN(kont__collect_into(self->upstream, &emit_to_hot_flow, call));
}

/* [SHARING-3, SHARING-4] */
KONT_ROUTINE(give_commands, .arity = 2) {
    kont__sharer *self = kont__self(call);
    kont_function *collector = kont_as_object(call->args[0]);
    intptr_t subscribers = kont_as_int(call->args[1]);
    KONT_BEGIN;
    if (subscribers > 0) {
        return KONT__CALL(collector, kont_int(KONT__START));
    }
    KONT_AWAIT(kont_delay(self->started.stop_timeout_millis, call->frame));
    if (self->started.replay_expiration_millis > 0) {
        KONT_AWAIT(KONT__CALL(collector, kont_int(KONT__STOP)));
        KONT_AWAIT(kont_delay(self->started.replay_expiration_millis, call->frame));
    }
    KONT_RETURN(KONT__CALL(collector, kont_int(KONT__STOP_AND_RESET)));
}

/* Nothing counts before the first start, and nothing twice in a row. */
KONT_ROUTINE(is_new_command, .arity = 1) {
    kont__sharer *self = kont__self(call);
    kont__sharing_command command = (kont__sharing_command)kont_as_int(call->args[0]);
    bool is_new = self->last_command == KONT__NO_COMMAND_YET ? command == KONT__START
                                                             : command != self->last_command;
    self->last_command = is_new ? command : self->last_command;
    return kont_success(kont_int(is_new));
}

static kont_exception *reset_hot_flow(kont__sharer *self) {
    return kont__shared_in(self->hot)->is_state ? kont_state_flow_set(self->hot, self->initial)
                                                : kont_shared_flow_reset_replay_cache(self->hot);
}

/* The next command cancels it, which is all that a stop has to do. [SHARING-5] */
KONT_ROUTINE(obey_command, .arity = 1) {
    kont__sharer *self = kont__self(call);
    switch (kont_as_int(call->args[0])) {
    case KONT__START:
        return kont__collect_into(self->upstream, &emit_to_hot_flow, call);
    case KONT__STOP_AND_RESET:
        return kont_unit_or(reset_hot_flow(self));
    default:
        return kont_success(kont_unit());
    }
}

KONT_ROUTINE(share_while_subscribed, .arity = 0) {
    kont__sharer *self = kont__self(call);
    kont_flow *commands = kont_shared_flow_subscription_count(self->hot);
    commands = kont_flow_transform_latest(commands, kont_routine_new(&give_commands, call->data));
    commands = kont_flow_filter(commands, kont_routine_new(&is_new_command, call->data));
    kont_function *obey = kont_routine_new(&obey_command, call->data);
    kont_result outcome = KONT__OOM(!obey) ? kont_failure(kont_out_of_memory())
                                           : kont_flow_collect_latest(commands, obey, call->frame);
    kont_release(obey);
    kont_release(commands);
    return outcome;
}

const kont_routine *kont__sharing_block(enum kont_sharing_start start) {
    static const kont_routine *const blocks[] = {
        [KONT_EAGERLY] = &share_eagerly,
        [KONT_LAZILY] = &share_lazily,
        [KONT_WHILE_SUBSCRIBED] = &share_while_subscribed,
    };
    return blocks[start];
}

/* combine. Each of the two sides has a child that sends its values to one channel of updates. */
#include "flow.h"

enum {
    SIDES = 2
};

typedef struct combining {
    kont_flow flow;
    kont_flow *flows[SIDES];
    kont_function *transform;
    kont_channel *updates;
    kont_value latest[SIDES];
    KONT__OWNS_THE_ABOVE;
    atomic_bool one_has_ended;
} combining;

typedef struct combined_side {
    kont__object object;
    combining *both;
    KONT__OWNS_THE_ABOVE;
    int side;
} combined_side;

typedef struct side_update {
    kont__object object;
    kont_value value;
    KONT__OWNS_THE_ABOVE;
    int side;
} side_update;

static kont_result send_update(combined_side *self, kont_value value, kont_continuation *caller) {
    side_update *update = KONT__NEW_CAPTURE(side_update, .value = value, .side = self->side);
    if (KONT__OOM(!update)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = kont_channel_send(self->both->updates, kont_object(update), caller);
    kont_release(update);
    return result;
}

/* It yields, so that neither flow starves the other. */
KONT__COLLECTOR(update_and_yield) {
    KONT_BEGIN;
    KONT_AWAIT(send_update(kont__self(call), call->args[0], call->frame));
    KONT_RETURN(kont_yield(call->frame));
}

/* The second to end closes the channel. [MERGE-12] */
KONT_ROUTINE(collect_side, .arity = 0) {
    combined_side *self = kont__self(call);
    KONT_BEGIN;
    KONT_TRY(kont__collect_into(self->both->flows[self->side], &update_and_yield, call));
    bool closed;
    bool is_last = atomic_exchange(&self->both->one_has_ended, true);
    KONT_RETURN(kont__finally(
        result, is_last ? kont_channel_close(self->both->updates, NULL, &closed) : NULL));
}

static kont_exception *start_both_sides(combining *self, kont_context *scope) {
    kont_exception *thrown =
        kont_channel_new(SIDES, KONT_SUSPEND, (kont_on_undelivered){.run = NULL}, &self->updates);
    for (int side = 0; side < SIDES && !thrown; side++) {
        thrown = kont__launch_child(scope, &collect_side,
                                    KONT__NEW_CAPTURE(combined_side, .both = self, .side = side));
    }
    return thrown;
}

/* Takes the ChannelResult of an update. It applies that, and those that wait behind it, up to the
 * first that is a side's second. */
static kont_exception *apply_updates(combining *self, kont_result next) {
    bool is_updated[SIDES] = {false, false};
    while (!KONT__MISUSE(kont_is_failure(next)) && /* A sender's dispatcher has thrown. */
           kont_channel_result_is_success(kont_result_value(next))) {
        side_update *update = kont_as_object(kont_result_value(next));
        int side = update->side;
        kont_hold(&self->latest[side], kont_value_retain(update->value));
        kont_release(update);
        if (is_updated[side]) {
            break;
        }
        is_updated[side] = true;
        next = kont_channel_try_receive(self->updates);
    }
    return kont_result_exception(next);
}

/* [MERGE-11, MERGE-14] */
KONT_ROUTINE(combine_in_scope, .arity = 0) {
    combining *self = kont__self(call);
    KONT_BEGIN;
    KONT_AWAIT(kont_unit_or(start_both_sides(self, kont_call_context(call))));
    while (true) {
        KONT_AWAIT(kont_channel_receive_catching(self->updates, call->frame));
        if (kont_channel_result_is_closed(kont_result_value(result))) {
            break;
        }
        KONT_AWAIT(kont_unit_or(apply_updates(self, kont_result_retain(result))));
        if (kont__is_value(self->latest[0]) && kont__is_value(self->latest[1])) {
            KONT_AWAIT(KONT__CALL(self->transform, self->latest[0], self->latest[1]));
            KONT_AWAIT(KONT__EMIT(kont_result_value(result)));
        }
    }
    KONT_END;
}

KONT_ROUTINE(collect_combined, .arity = 0) {
    return kont__in_scope(kont__flow_scope, &combine_in_scope, call);
}

kont_flow *kont_flow_combine(kont_flow *first, kont_flow *second, kont_function *transform) {
    return KONT__NEW_FLOW(combining, &collect_combined,
                          .flows = {KONT__GIVEN_FLOW(first), KONT__GIVEN_FLOW(second)},
                          .transform = KONT__GIVEN_FUNCTION(transform, 2),
                          .latest = {kont__no_value(), kont__no_value()});
}

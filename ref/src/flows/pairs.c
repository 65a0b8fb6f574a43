/* zip and combine. The flow's operand is the second of the two. */
#include "../stdlib/snapshot.h"
#include "flow.h"

static kont_flow *operator_of_two(const kont__flow_class *type, kont_flow *first, kont_flow *second,
                                  kont_function *transform) {
    KONT__CHECK_FLOW_IN(type->name, second);
    kont_flow *self = kont__unless_unsound(kont__operator_with(type, first, transform, 0), second);
    if (kont__is_sound(self)) {
        self->operand = second;
    }
    return self;
}

/* In zip, the stage has the scope's context. Its helper is the channel of the second flow, and it
 * holds the job under which the first is collected. [MERGE-8] */
KONT_ROUTINE(emit_pair, .arity = 1) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    KONT_AWAIT(kont_channel_receive_catching(stage->helper, call->frame));
    if (!kont_channel_result_is_success(kont_result_value(result))) {
        kont_exception *cause = kont_channel_result_exception(kont_result_value(result));
        return cause ? kont_failure(kont_retain(cause)) : kont__abort_flow(stage);
    }
    KONT_AWAIT(kont__apply(call, call->args[0], kont_result_value(result), kont_null()));
    KONT_RETURN(kont__emit_downstream(call, kont_result_value(result)));
}

KONT_ROUTINE(pair_in_scope, .arity = 1) {
    return kont__call_in_context(kont__stage_of(call)->object.context, &emit_pair, call);
}

/* The end of the second flow stops the first, wherever that waits. [MERGE-9] */
static kont_exception *stop_first_flow(kont_value data, kont_exception *cause) {
    (void)cause;
    kont__stage *stage = kont_as_object(data);
    kont_exception *reason = kont_result_exception(kont__abort_flow(stage));
    kont_exception *thrown = kont_job_cancel(kont_as_object(stage->held), reason);
    kont_release(reason);
    return thrown;
}

/* Gives the context for the first flow. */
static kont_result start_second_flow(kont__stage *stage) {
    kont_job *job;
    kont_channel *channel = NULL;
    kont_exception *thrown = kont_job_new(NULL, &job);
    stage->held = kont_object(job);
    stage->owner = kont__owner_new();
    if (!KONT__OOM(thrown)) {
        thrown = kont__produce_plainly(stage->flow->operand, stage->object.context, KONT_RENDEZVOUS,
                                       &channel);
    }
    stage->helper = channel;
    if (thrown || (thrown = kont_channel_invoke_on_close(
                       channel, (kont_handler){stop_first_flow, kont_object(stage)}))) {
        return kont_failure(thrown);
    }
    kont_context *context = kont_context_plus(stage->object.context, kont_job_as_context(job));
    return KONT__OOM(!context) ? kont_failure(kont_out_of_memory())
                               : kont_success(kont_object(context));
}

/* [MERGE-10] */
KONT_ROUTINE(zipping, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    KONT_AWAIT(start_second_flow(stage));
    KONT_TRY(kont__call_in_context(kont_as_object(kont_result_value(result)), kont__pass_values_on,
                                   call));
    KONT_RETURN(
        kont__finally(kont__throws_own(result, stage->owner) ? kont_success(kont_unit()) : result,
                      kont_channel_cancel(stage->helper, NULL)));
}

KONT_ROUTINE(zip_in_scope, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    return kont__call_staged(&zipping, stage->flow, stage->downstream, call->frame);
}

KONT_ROUTINE(collect_zipped, .arity = 0) {
    return kont__with_routine(kont_coroutine_scope, &zip_in_scope, call->data, call->frame);
}

kont_flow *kont_flow_zip(kont_flow *first, kont_flow *second, kont_function *transform) {
    static const kont__flow_class type = {__func__, .arity = 2, .collect = &collect_zipped,
                                          .on_value = &pair_in_scope};
    return operator_of_two(&type, first, second, transform);
}

/* In combine, each flow has a coroutine and a stage of its own, whose count is its side, 0 or 1.
 * That holds the operator's stage, whose helper is a channel of updates: a side and a value. It
 * yields after each, so that neither flow starves the other. */
KONT_ROUTINE(send_update, .arity = 1) {
    kont__stage *side = kont__stage_of(call);
    kont__stage *both = kont_as_object(side->held);
    KONT_BEGIN;
    call->held[0] = kont_object(kont__snapshot_new(2));
    if (KONT__OOM(!kont_as_object(call->held[0]))) {
        return kont_failure(kont_out_of_memory());
    }
    kont__snapshot_add(kont_as_object(call->held[0]), kont_int(side->count));
    kont__snapshot_add(kont_as_object(call->held[0]), kont_value_retain(call->args[0]));
    KONT_AWAIT(kont_channel_send(both->helper, call->held[0], call->frame));
    KONT_RETURN(kont_yield(call->frame));
}

/* The second to end closes the channel. [MERGE-12] */
KONT_ROUTINE(send_updates, .arity = 0) {
    kont__stage *side = kont__stage_of(call);
    kont__stage *both = kont_as_object(side->held);
    bool closed;
    KONT_BEGIN;
    KONT_TRY(kont__collect_into(side->flow, &send_update, side, call->frame));
    KONT_RETURN(kont__finally(result, atomic_exchange(&both->shared, true)
                                          ? kont_channel_close(both->helper, NULL, &closed)
                                          : NULL));
}

static kont_exception *start_both_flows(kont__stage *both, kont_context *context) {
    kont_channel *updates;
    kont_exception *thrown =
        kont_channel_new(2, KONT_SUSPEND, (kont_on_undelivered){.run = NULL}, &updates);
    both->helper = updates;
    for (int i = 0; i < 2 && !thrown; i++) {
        kont__stage *side =
            kont__stage_new(i == 0 ? both->flow->upstream : both->flow->operand, NULL, NULL);
        if (!KONT__OOM(!side)) {
            side->count = i;
            side->held = kont_object(kont_retain(both));
        }
        thrown = kont__launch_stage(context, KONT_START_DEFAULT, &send_updates, side, NULL);
    }
    return thrown;
}

/* Takes an update, and those that wait behind it up to the first for a side that it has had. The
 * latest values are in held[0] and held[1]. Gives a bit for each side that it has had. */
static int64_t take_updates(kont_call *call, kont_value next) {
    int64_t had = 0;
    while (kont_channel_result_is_success(next)) {
        const kont__snapshot *update = kont_as_object(next);
        intptr_t side = kont_as_int(update->items[0]);
        kont_hold(&call->held[side], kont_value_retain(update->items[1]));
        kont_value_release(next);
        if (had >> side & 1) {
            break;
        }
        had |= 1 << side;
        kont_result waiting = kont_channel_try_receive(kont__stage_of(call)->helper);
        if (KONT__MISUSE(kont_is_failure(waiting))) { /* A sender's dispatcher has thrown. */
            kont_result_release(waiting);
            break;
        }
        next = kont_result_value(waiting);
    }
    return had;
}

/* [MERGE-11, MERGE-14] */
KONT_ROUTINE(combining, .arity = 0) {
    kont__stage *stage = kont__stage_of(call);
    KONT_BEGIN;
    KONT_AWAIT(kont_unit_or(start_both_flows(stage, kont_call_context(call))));
    while (true) {
        KONT_AWAIT(kont_channel_receive_catching(stage->helper, call->frame));
        if (kont_channel_result_is_closed(kont_result_value(result))) {
            break;
        }
        stage->count |= take_updates(call, kont_value_retain(kont_result_value(result)));
        if (stage->count == 3) {
            KONT_AWAIT(kont__apply(call, call->held[0], call->held[1], kont_null()));
            KONT_AWAIT(kont__emit_downstream(call, kont_result_value(result)));
        }
    }
    KONT_END;
}

KONT_ROUTINE(collect_combined, .arity = 0) {
    return kont__with_routine(kont__flow_scope, &combining, call->data, call->frame);
}

kont_flow *kont_flow_combine(kont_flow *first, kont_flow *second, kont_function *transform) {
    static const kont__flow_class type = {__func__, .arity = 2, .collect = &collect_combined};
    return operator_of_two(&type, first, second, transform);
}

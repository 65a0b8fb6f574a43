/* zip. A child sends the second flow to a channel, and the first is collected in place. */
#include "channel_flow.h"

typedef struct zipping {
    kont_flow flow;
    kont_flow *first;
    kont_flow *second;
    kont_function *transform;
    kont_channel *second_values;
    kont_job *first_job; /* nobody's child, so that it can stop the first flow alone */
    KONT__OWNS_THE_ABOVE;
    kont__owner owner;
} zipping;

/* [MERGE-8, MERGE-17] */
KONT_ROUTINE(emit_pair, .arity = 1) {
    zipping *self = kont__self(call);
    KONT_BEGIN;
    KONT_AWAIT(kont_channel_receive_catching(self->second_values, call->frame));
    {
        kont_value received = kont_result_value(result);
        if (kont_channel_result_is_closed(received)) {
            kont_exception *cause = kont_channel_result_exception(received);
            return cause ? kont_failure(kont_retain(cause)) : kont__abort_flow(self->owner);
        }
        KONT_AWAIT(KONT__CALL(self->transform, call->args[0], kont_channel_result_value(received)));
    }
    KONT_RETURN(KONT__EMIT(kont_result_value(result)));
}

/* The end of the second flow stops the first, wherever that waits. [MERGE-9] */
static kont_exception *stop_first_flow(kont_value data, kont_exception *cause) {
    (void)cause;
    zipping *self = kont_as_object(data);
    kont_exception *reason = kont_result_exception(kont__abort_flow(self->owner));
    kont_exception *thrown = kont_job_cancel(self->first_job, reason);
    kont_release(reason);
    return thrown;
}

static kont_exception *start_second_flow(zipping *self, kont_context *scope) {
    kont_exception *thrown = kont_job_new(NULL, &self->first_job);
    if (!KONT__OOM(thrown)) {
        thrown = kont__produce_plainly(self->second, scope, KONT_RENDEZVOUS, &self->second_values);
    }
    return thrown ? thrown
                  : kont_channel_invoke_on_close(
                        self->second_values, (kont_handler){stop_first_flow, kont_object(self)});
}

static kont_result collect_first_flow(zipping *self, kont_continuation *caller) {
    kont_context *context =
        kont_context_plus(caller->object.context, kont_job_as_context(self->first_job));
    kont_function *collector = kont_routine_new(&emit_pair, kont_object(self));
    kont_result result = KONT__OOM(!context || !collector)
                             ? kont_failure(kont_out_of_memory())
                             : kont__collect_in_context(context, self->first, collector, caller);
    kont_release(collector);
    kont_release(context);
    return result;
}

/* [MERGE-10, MERGE-19] */
KONT_ROUTINE(zip_in_scope, .arity = 0) {
    zipping *self = kont__self(call);
    KONT_BEGIN;
    self->owner = kont__owner_new();
    KONT_AWAIT(kont_unit_or(start_second_flow(self, kont_call_context(call))));
    KONT_TRY(collect_first_flow(self, call->frame));
    kont_result outcome =
        kont__throws_own(result, self->owner) ? kont_success(kont_unit()) : result;
    KONT_RETURN(kont__finally(outcome, kont_channel_cancel(self->second_values, NULL)));
}

KONT_ROUTINE(collect_zipped, .arity = 0) {
    return kont__in_scope(kont_coroutine_scope, &zip_in_scope, call);
}

kont_flow *kont_flow_zip(kont_flow *first, kont_flow *second, kont_function *transform) {
    return KONT__NEW_FLOW(zipping, &collect_zipped, .first = KONT__GIVEN_FLOW(first),
                          .second = KONT__GIVEN_FLOW(second),
                          .transform = KONT__GIVEN_FUNCTION(transform, 2));
}

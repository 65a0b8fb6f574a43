/* Stopping early. The operator throws a cancellation of its own into the upstream, and catches only
 * that one again. [FLOW-15, FLOW-18, FLOW-19] */
#include "flow.h"

kont_result kont__abort_flow(kont__owner owner) {
    return kont_failure(kont__owned_cancellation(
        KONT_CANCELLATION_EXCEPTION, "Flow was aborted, no more elements needed", owner));
}

typedef struct taking {
    kont_flow flow;
    kont_flow *upstream;
    KONT__OWNS_THE_ABOVE;
    int64_t left;
    kont__owner owner;
} taking;

KONT__COLLECTOR(take_next) {
    taking *self = kont__self(call);
    KONT_BEGIN;
    if (--self->left > 0) {
        return KONT__EMIT(call->args[0]);
    }
    KONT_AWAIT(KONT__EMIT(call->args[0]));
    KONT_RETURN(kont__abort_flow(self->owner));
}

KONT_ROUTINE(collect_taken, .arity = 0) {
    taking *self = kont__self(call);
    KONT_BEGIN;
    self->owner = kont__owner_new();
    KONT_TRY(kont__collect_into(self->upstream, &take_next, call));
    if (!kont__throws_own(result, self->owner)) {
        return kont_result_retain(result);
    }
    KONT_END;
}

kont_flow *kont_flow_take(kont_flow *flow, int count) {
    flow =
        KONT__NEW_FLOW(taking, &collect_taken, .upstream = KONT__GIVEN_FLOW(flow), .left = count);
    return count > 0 ? flow : kont__refuse_flow(flow, "The count of take must be positive");
}

/* Borrows `result`. Unlike take, the next two look at the job after their own abort, which may have
 * hidden a cancellation. [FLOW-20] */
static kont_result catch_abort(kont_result result, kont__owner owner, kont_context *context) {
    return kont__throws_own(result, owner) ? kont_unit_or(kont_ensure_active(context))
                                           : kont_result_retain(result);
}

typedef struct taking_while {
    kont_flow flow;
    kont_flow *upstream;
    kont_function *predicate;
    KONT__OWNS_THE_ABOVE;
    kont__owner owner;
} taking_while;

/* [FLOW-16] */
KONT__COLLECTOR(take_if_true) {
    taking_while *self = kont__self(call);
    KONT_BEGIN;
    KONT_AWAIT(KONT__CALL(self->predicate, call->args[0]));
    KONT_RETURN(kont__is_true(result) ? KONT__EMIT(call->args[0]) : kont__abort_flow(self->owner));
}

KONT_ROUTINE(collect_while_true, .arity = 0) {
    taking_while *self = kont__self(call);
    KONT_BEGIN;
    self->owner = kont__owner_new();
    KONT_TRY(kont__collect_into(self->upstream, &take_if_true, call));
    KONT_RETURN(catch_abort(result, self->owner, kont_call_context(call)));
}

kont_flow *kont_flow_take_while(kont_flow *flow, kont_function *predicate) {
    return KONT__NEW_FLOW(taking_while, &collect_while_true, .upstream = KONT__GIVEN_FLOW(flow),
                          .predicate = KONT__GIVEN_FUNCTION(predicate, 1));
}

typedef struct searching {
    kont__object object;
    kont_flow *upstream;
    kont_function *predicate;
    kont_value found;
    KONT__OWNS_THE_ABOVE;
    kont__owner owner;
} searching;

KONT__COLLECTOR(keep_if_true) {
    searching *self = kont__self(call);
    KONT_BEGIN;
    KONT_AWAIT(KONT__CALL(self->predicate, call->args[0]));
    if (kont__is_true(result)) {
        kont_hold(&self->found, kont_value_retain(call->args[0]));
        return kont__abort_flow(self->owner);
    }
    KONT_END;
}

/* [FLOW-17] */
KONT_ROUTINE(find_first, .arity = 0) {
    searching *self = kont__self(call);
    KONT_BEGIN;
    KONT_TRY(kont__collect_into(self->upstream, &keep_if_true, call));
    KONT_AWAIT(catch_abort(result, self->owner, kont_call_context(call)));
    if (!kont__is_value(self->found)) {
        return kont_failure(
            kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION, "The flow has no such value", NULL));
    }
    KONT_RETURN(kont_success(kont_value_retain(self->found)));
}

static kont_result answer_true(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)args;
    (void)caller;
    return kont_success(kont_int(true));
}

kont_result kont_flow_first(kont_flow *flow, kont_function *predicate, kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    static const kont_function_class always_true = {.invoke = answer_true};
    static kont_function any_value = {.object.type = KONT__FUNCTION, .type = &always_true};
    predicate = predicate ? predicate : &any_value;
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_ARITY(predicate, 1);
    searching *self = KONT__NEW_CAPTURE(searching, .upstream = flow, .predicate = predicate,
                                        .found = kont__no_value(), .owner = kont__owner_new());
    return kont__call_routine(&find_first, self, caller);
}

/* A flow is a description: an operator, its upstream and its arguments. Each collection of it gets
 * a stage, which is the `data` of the operator's routines. */
#ifndef KONT__FLOW_H
#define KONT__FLOW_H

#include "../stdlib/function.h"
#include "../stdlib/routine.h"

/* The capacity of a flow that needs a channel only if it changes the dispatcher. */
enum {
    KONT__OPTIONAL_CHANNEL = -3
};

/* What flowOn and buffer ask for. */
typedef struct kont__buffering {
    kont_context *context;
    int capacity;
    kont_overflow overflow;
} kont__buffering;

typedef struct kont__flow_class {
    const char *name;             /* of the function that makes it, for a caller's mistake */
    size_t arity;                 /* of its function, if it has one */
    const kont_routine *collect;  /* NULL passes the upstream's values to `on_value` */
    const kont_routine *on_value; /* of arity 1 */
    bool is_checked;              /* its user's code emits, so into kont__checked_collector */

    /* Only where a channel is between: what runs in the producer, and emits into that channel. */
    const kont_routine *produce;
    bool starts_by_default; /* a cancelled producer does not run at all */
} kont__flow_class;

/* It owns all that it points to. */
struct kont_flow {
    kont__object object;
    const kont__flow_class *type;
    kont_flow *upstream;
    kont_function *function;
    void *operand; /* a second flow, a channel, a snapshot or an exception */
    int64_t number;
    kont__buffering buffering; /* only with `produce` */
    atomic_bool is_consumed;
};

/* It owns all that it points to. */
typedef struct kont__stage {
    kont__object object; /* its context is that of whoever made it */
    kont_flow *flow;
    kont_function *downstream;
    kont__owner owner; /* of the exception by which it stops its upstream */
    atomic_int shared; /* a flag or a count that several coroutines use */
    int64_t count;
    kont_value held;
    void *helper;
} kont__stage;

#define KONT__CHECK_FLOW_IN(function, argument)                                                    \
    KONT__CHECK_OBJECT_IN(function, argument,                                                      \
                          !(argument) || kont__is_among(argument, KONT__FLOW, KONT__SHARED_FLOW),  \
                          "`" #argument "` is not a flow")
#define KONT__CHECK_FLOW(argument) KONT__CHECK_FLOW_IN(__func__, argument)

/* The flow that a user's transform has given. */
static inline kont_flow *kont__flow_from(const kont__stage *stage, kont_value value) {
    kont_flow *flow = kont_as_object(value);
    KONT__CHECK_OBJECT_IN(stage->flow->type->name, flow,
                          kont_same(value, kont_null()) ||
                              kont__is_among(flow, KONT__FLOW, KONT__SHARED_FLOW),
                          "its transform gave what is not a flow");
    return flow;
}

/* flow.c. The first five take their flows and their function, and pass errors on. */

/* What they give is new, and the caller's to fill in, only if kont__is_sound says so. */
kont_flow *kont__source(const kont__flow_class *type);
kont_flow *kont__source_with(const kont__flow_class *type, kont_function *function);
kont_flow *kont__operator(const kont__flow_class *type, kont_flow *upstream, int64_t number);
kont_flow *kont__operator_with(const kont__flow_class *type, kont_flow *upstream,
                               kont_function *function, int64_t number);
/* Releases `flow`, and gives one that throws IllegalArgumentException. */
kont_flow *kont__refuse_flow(kont_flow *flow, const char *message);

bool kont__is_sound(const kont_flow *flow);

/* Gives `flow` if both are sound, and takes nothing. Otherwise it takes both, and gives the first
 * that is not. */
kont_flow *kont__unless_unsound(kont_flow *flow, kont_flow *other);

/* Retains its arguments, which may be NULL. */
kont__stage *kont__stage_new(kont_flow *flow, kont_function *downstream, kont_context *context);

static inline kont__stage *kont__stage_of(const kont_call *call) {
    return kont_as_object(call->data);
}

/* Suspend functions for an operator's routines. */

/* Collects `source` into a routine of arity 1, whose data is `stage`. */
kont_result kont__collect_into(kont_flow *source, const kont_routine *on_value, kont__stage *stage,
                               kont_continuation *caller);

static inline kont_result kont__collect_upstream(kont_call *call) {
    kont__stage *stage = kont__stage_of(call);
    return kont__collect_into(stage->flow->upstream, stage->flow->type->on_value, stage,
                              call->frame);
}

static inline kont_result kont__emit_downstream(kont_call *call, kont_value value) {
    return kont_emit(kont__stage_of(call)->downstream, value, call->frame);
}

/* Calls the user's function with as many of these as it takes. */
static inline kont_result kont__apply(kont_call *call, kont_value a, kont_value b, kont_value c) {
    return kont_function_invoke(kont__stage_of(call)->flow->function, (kont_value[]){a, b, c},
                                call->frame);
}

static inline kont_result kont__apply_to_value(kont_call *call) {
    return kont_function_invoke(kont__stage_of(call)->flow->function, call->args, call->frame);
}

static inline bool kont__is_true(kont_result result) {
    return kont_same(kont_result_value(result), kont_int(1));
}

/* Calls a routine of arity 0 with a new stage, in the caller's context. */
kont_result kont__call_staged(const kont_routine *routine, kont_flow *flow,
                              kont_function *downstream, kont_continuation *caller);

/* Launches a routine whose data is `stage`, which it takes. NULL is for no memory. */
kont_exception *kont__launch_stage(kont_context *context, kont_coroutine_start start,
                                   const kont_routine *routine, kont__stage *stage, kont_job **job);

/* Two routines: kont__collect_upstream, and one that collects the flow of its stage into the
 * downstream. */
extern const kont_routine *const kont__pass_values_on;
extern const kont_routine *const kont__relay;

/* checked.c */

/* Makes the collector that a user's code gets: it checks each emission against `context`. */
kont_function *kont__checked_collector(kont_function *downstream, kont_context *context);

/* Calls `action` with such a collector and with null, as a suspend function. */
kont_result kont__call_with_checked(kont_function *action, kont_function *downstream,
                                    kont_continuation *caller);

/* limit.c */

/* The AbortFlowException of a stage, as a failure. */
kont_result kont__abort_flow(const kont__stage *stage);

/* scopes.c */

/* The owner of the cancellation by which an operator ends a child that it no longer needs. */
#define KONT__NOT_NEEDED UINT64_MAX

kont_exception *kont__not_needed(void);

/* coroutineScope, except that any other cancellation of a child cancels the scope. */
kont_result kont__flow_scope(kont_function *block, kont_continuation *caller);

/* Calls a routine of arity 0 or 1 in another context, with no new job and no dispatch. */
kont_result kont__call_in_context(kont_context *context, const kont_routine *routine,
                                  kont_call *call);

/* channel_flow.c */

/* The `collect` of a flow that has a `produce`. */
extern const kont_routine kont__through_channel;

/* Gives a sound flow the default buffer, and passes it on. */
kont_flow *kont__with_default_buffer(kont_flow *flow);

/* produce { flow.collect { send(it) } }, which fuses with nothing. */
kont_exception *kont__produce_plainly(kont_flow *flow, kont_context *context, int capacity,
                                      kont_channel **channel);

/* fusion.c */

/* The class of a flow that only flowOn and buffer have made. */
extern const kont__flow_class kont__buffered_class;

/* Takes a flow, and gives it with a channel of its own, if it has none. */
kont_flow *kont__as_channel_flow(kont_flow *flow);

/* Takes a flow that has `produce`, and gives a copy with other buffering. */
kont_flow *kont__rebuffered(kont_flow *flow, kont__buffering buffering);

/* as_flow.c */

extern const kont__flow_class kont__channel_as_flow_class;

/* IllegalStateException if this is not the first use of a consumeAsFlow. */
kont_exception *kont__mark_consumed(kont_flow *flow);

#endif

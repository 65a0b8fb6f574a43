/* A flow is a struct of its operator's own: the arguments, and then the variables of a collection.
 * Nothing changes it. Each collection runs on a copy, which also has the downstream, and which is
 * the data of the operator's routines. transform.c has the plainest examples.
 * Every operator keeps the laws [LAW-1, LAW-2, LAW-3, LAW-4, LAW-5, LAW-6, LAW-7, LAW-8, LAW-9]. */
#ifndef KONT__FLOW_H
#define KONT__FLOW_H

#include "capture.h"
#include "collector.h"

/* What the struct of each operator begins with. */
struct kont_flow {
    kont__object object;
    const kont_routine *collect;
    size_t size;
    kont_function *downstream; /* in a collection; the first of the fields that it owns */
};

/* Making a flow. */

/* Makes a flow of this `type_`, which `routine` collects, and *takes* what it owns. If one of those
 * is a flow that was refused, it gives that one instead. */
#define KONT__NEW_FLOW(type_, routine, ...)                                                        \
    kont__flow_new(&(type_){                                                                       \
        .flow = {KONT__HEADER_OF(type_, KONT__FLOW), routine, sizeof(type_), NULL}, __VA_ARGS__}   \
                        .flow)

kont_flow *kont__flow_new(const kont_flow *prototype);

/* For those initializers: an object that has been made, a flow, or a function. NULL, for no memory,
 * becomes a refused flow. */
void *kont__given(void *object);

#define KONT__GIVEN_FLOW(argument) (KONT__CHECK_FLOW(argument), kont__given(argument))
#define KONT__GIVEN_FUNCTION(argument, arity)                                                      \
    ((argument) ? KONT__CHECK_ARITY(argument, arity) : (void)0, kont__given(argument))

/* Releases `flow`, and gives one that throws IllegalArgumentException. */
kont_flow *kont__refuse_flow(kont_flow *flow, const char *message);

/* Whether it is neither NULL nor refused. */
bool kont__is_sound(const kont_flow *flow);

#define KONT__CHECK_FLOW(argument)                                                                 \
    KONT__CHECK_OBJECT_IN(__func__, argument,                                                      \
                          !(argument) || kont__is_among(argument, KONT__FLOW, KONT__FLOW),         \
                          "`" #argument "` is not a flow")

/* The flow that the transform of the operator `function` has given. */
static inline kont_flow *kont__flow_from(const char *function, kont_value value) {
    kont_flow *flow = kont_as_object(value);
    KONT__CHECK_OBJECT_IN(function, flow,
                          kont_same(value, kont_null()) ||
                              kont__is_among(flow, KONT__FLOW, KONT__FLOW),
                          "its transform gave what is not a flow");
    return flow;
}

/* Writing an operator's routines. */

/* In a routine: calls a function, which may take fewer than these values. */
#define KONT__CALL(function, ...)                                                                  \
    (function)->type->invoke((function)->data, (kont_value[]){__VA_ARGS__}, call->frame)

/* In a routine whose data is a collection: emits to its downstream. */
#define KONT__EMIT(value) KONT__CALL(((kont_flow *)kont__self(call))->downstream, value)

/* Makes the function value of a collector, which retains `data`. NULL, for no memory, passes on. */
kont_function *kont__collector_new(const kont__collector *collector, void *data);

/* Collects `flow` into a collector that has the data of this call. */
kont_result kont__collect_into(kont_flow *flow, const kont__collector *collector, kont_call *call);

/* kont_flow_collect, which takes `collector`. NULL is for no memory. */
kont_result kont__collect_into_new(kont_flow *flow, kont_function *collector,
                                   kont_continuation *caller);

/* Runs a routine that has the data of this call, as the block of `scoping`. */
static inline kont_result kont__in_scope(kont__scoping_fn *scoping, const kont_routine *block,
                                         kont_call *call) {
    return kont__with_routine(scoping, block, call->data, call->frame);
}

/* What a predicate has answered. */
static inline bool kont__is_true(kont_result result) {
    return kont_same(kont_result_value(result), kont_int(1));
}

/* checked.c */

/* Makes the collector that a user's code gets: it checks each emission against `context`. */
kont_function *kont__checked_collector(kont_function *downstream, kont_context *context);

/* Calls `action` with such a collector and with null, as a suspend function. */
kont_result kont__call_with_checked(kont_function *action, kont_function *downstream,
                                    kont_continuation *caller);

/* limit.c */

/* An AbortFlowException, as a failure. */
kont_result kont__abort_flow(kont__owner owner);

/* scopes.c */

/* Launches a routine whose data is `capture`, which it takes. NULL is for no memory. */
kont_exception *kont__launch_routine(kont_context *context, kont_coroutine_start start,
                                     const kont_routine *routine, void *capture, kont_job **job);

/* The same, where nobody needs the job. */
kont_exception *kont__launch_child(kont_context *context, const kont_routine *routine,
                                   void *capture);

/* launch { flow.collect(collector) } */
kont_exception *kont__launch_collection(kont_context *context, kont_flow *flow,
                                        kont_function *collector, kont_job **job);

/* The cancellation by which an operator ends a child that it no longer needs. */
kont_exception *kont__not_needed(void);

/* coroutineScope, except that any other cancellation of a child cancels the scope. */
kont_result kont__flow_scope(kont_function *block, kont_continuation *caller);

/* Collects `flow` in another context, with no new job and no dispatch. Each value goes to
 * `collector` in the caller's context again. */
kont_result kont__collect_in_context(kont_context *context, kont_flow *flow,
                                     kont_function *collector, kont_continuation *caller);

#endif

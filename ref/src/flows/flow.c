/* Making a flow, and collecting it. */
#include "flow.h"

enum {
    FLOW_HEADER = offsetof(kont_flow, downstream)
};

/* What an operator gives for an argument that Kotlin would refuse. */
typedef struct refusal {
    kont_flow flow;
    kont_exception *reason;
    KONT__OWNS_THE_ABOVE;
} refusal;

KONT_ROUTINE(throw_reason, .arity = 0) {
    refusal *self = kont__self(call);
    return kont_failure(kont_retain(self->reason));
}

/* Stands for a NULL among the initializers of a flow, and is never given out. */
static kont_flow not_made = {.object.type = KONT__FLOW, .collect = &throw_reason};

void *kont__given(void *object) {
    return KONT__OOM(!object) ? &not_made : object;
}

bool kont__is_sound(const kont_flow *flow) {
    return !KONT__OOM(!flow) && flow->collect != &throw_reason;
}

static kont_flow *first_refused(const kont__object *prototype) {
    for (size_t offset = FLOW_HEADER; offset < prototype->owned_bytes; offset += KONT__WORD) {
        kont_flow *each = kont_as_object(kont__owned_at(prototype, offset));
        if (KONT__MISUSE(kont__is_among(each, KONT__FLOW, KONT__FLOW) && !kont__is_sound(each))) {
            return each;
        }
    }
    return NULL;
}

/* [FLOW-1] */
kont_flow *kont__flow_new(const kont_flow *prototype) {
    kont_flow *refused = first_refused(&prototype->object);
    kont_flow *self = KONT__MISUSE(refused)
                          ? kont_retain(refused)
                          : kont__capture(&prototype->object, prototype->size, FLOW_HEADER);
    kont__release_owned(&prototype->object, FLOW_HEADER);
    return KONT__OOM(self == &not_made) ? NULL : self;
}

static void flow_destroy(void *object) {
    kont__release_owned(object, FLOW_HEADER);
}

kont_flow *kont__refuse_flow(kont_flow *flow, const char *message) {
    kont_release(flow);
    return KONT__NEW_FLOW(refusal, &throw_reason, .reason = kont__illegal_argument(message));
}

kont_exception *kont_flow_check(kont_flow *flow) {
    KONT__CHECK_FLOW(flow);
    if (KONT__OOM(!flow)) {
        return kont_out_of_memory();
    }
    return kont__is_sound(flow) ? NULL : kont_retain(((refusal *)flow)->reason);
}

/* No operator takes a value for anything else. [FLOW-2, FLOW-3, FLOW-32] */
kont_result kont_emit(kont_function *collector, kont_value value, kont_continuation *caller) {
    KONT__CHECK_ARITY(collector, 1);
    KONT__CHECK_GIVEN(caller);
    return collector->type->invoke(collector->data, &value, caller);
}

static kont_result ignore_value(kont_value data, const kont_value *args,
                                kont_continuation *caller) {
    (void)data;
    (void)args;
    (void)caller;
    return kont_success(kont_unit());
}

static const kont_function_class ignoring = {.invoke = ignore_value};
static kont_function nobody = {.object.type = KONT__FUNCTION, .type = &ignoring};

/* [FLOW-4] */
kont_result kont_flow_collect(kont_flow *flow, kont_function *collector,
                              kont_continuation *caller) {
    KONT__CHECK_GIVEN(caller);
    collector = collector ? collector : &nobody;
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_ARITY(collector, 1);
    kont_flow *collection =
        KONT__OOM(!flow) ? NULL : kont__capture(&flow->object, flow->size, FLOW_HEADER);
    if (KONT__OOM(!collection)) {
        return kont_failure(kont_out_of_memory());
    }
    collection->downstream = kont_retain(collector);
    return kont__call_routine(flow->collect, collection, caller);
}

/* [FLOW-26] */
kont_exception *kont_flow_launch_in(kont_flow *flow, kont_context *context, kont_job **job) {
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_CONTEXT(context);
    KONT__CHECK_GIVEN(job);
    return kont__launch_collection(context, flow, &nobody, job);
}

kont_function *kont__collector_new(const kont__collector *collector, void *data) {
    return KONT__OOM(!data)
               ? NULL
               : kont__routine_new(&collector->type, &collector->routine, kont_object(data));
}

kont_result kont__collect_into_new(kont_flow *flow, kont_function *collector,
                                   kont_continuation *caller) {
    if (KONT__OOM(!collector)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = kont_flow_collect(flow, collector, caller);
    kont_release(collector);
    return result;
}

kont_result kont__collect_into(kont_flow *flow, const kont__collector *collector, kont_call *call) {
    return kont__collect_into_new(flow, kont__collector_new(collector, kont__self(call)),
                                  call->frame);
}

KONT__AT_LOAD static void define_flow(void) {
    kont__destroy_methods[KONT__FLOW] = flow_destroy;
}

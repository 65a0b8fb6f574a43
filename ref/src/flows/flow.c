/* Making a flow, and collecting it. */
#include "flow.h"

kont_flow *kont__source(const kont__flow_class *type) {
    kont_flow *self = kont__new(KONT__FLOW, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->type = type;
    return self;
}

static void flow_destroy(void *object) {
    kont_flow *self = object;
    kont_release(self->upstream);
    kont_release(self->function);
    kont_release(self->operand);
    kont_release(self->buffering.context);
}

/* Its operand is what it throws. */
static const kont__flow_class refused_class;

kont_flow *kont__refuse_flow(kont_flow *flow, const char *message) {
    kont_release(flow);
    kont_flow *self = kont__source(&refused_class);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->operand = kont__illegal_argument(message);
    return self;
}

bool kont__is_sound(const kont_flow *flow) {
    return !KONT__OOM(!flow) && flow->type != &refused_class;
}

kont_flow *kont__unless_unsound(kont_flow *flow, kont_flow *other) {
    if (KONT__MISUSE(!kont__is_sound(flow))) {
        kont_release(other);
    } else if (KONT__MISUSE(!kont__is_sound(other))) {
        kont_release(flow);
        return other;
    }
    return flow;
}

kont_exception *kont_flow_check(kont_flow *flow) {
    KONT__CHECK_FLOW(flow);
    if (KONT__OOM(!flow)) {
        return kont_out_of_memory();
    }
    return kont__is_sound(flow) ? NULL : kont_retain(flow->operand);
}

/* [FLOW-1] */
kont_flow *kont__operator(const kont__flow_class *type, kont_flow *upstream, int64_t number) {
    KONT__CHECK_FLOW_IN(type->name, upstream);
    if (KONT__MISUSE(!kont__is_sound(upstream))) {
        return upstream;
    }
    kont_flow *self = kont__source(type);
    if (KONT__OOM(!self)) {
        kont_release(upstream);
        return NULL;
    }
    self->upstream = upstream;
    self->number = number;
    return self;
}

static kont_flow *with_function(kont_flow *self, const kont__flow_class *type,
                                kont_function *function) {
    KONT__CHECK_OBJECT_IN(type->name, function,
                          !function || kont__takes_at_most(function, type->arity),
                          "its function has too many parameters, or is none");
    if (KONT__OOM(!function)) {
        kont_release(self);
        return NULL;
    }
    if (KONT__MISUSE(!kont__is_sound(self))) {
        kont_release(function);
        return self;
    }
    self->function = function;
    return self;
}

kont_flow *kont__source_with(const kont__flow_class *type, kont_function *function) {
    return with_function(kont__source(type), type, function);
}

kont_flow *kont__operator_with(const kont__flow_class *type, kont_flow *upstream,
                               kont_function *function, int64_t number) {
    return with_function(kont__operator(type, upstream, number), type, function);
}

kont__stage *kont__stage_new(kont_flow *flow, kont_function *downstream, kont_context *context) {
    kont__stage *self = kont__new(KONT__STAGE, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->object.context = kont_retain(context);
    self->flow = kont_retain(flow);
    self->downstream = kont_retain(downstream);
    return self;
}

/* [LIFETIME-20] */
static void stage_destroy(void *object) {
    kont__stage *self = object;
    kont_release(self->flow);
    kont_release(self->downstream);
    kont_value_release(self->held);
    kont_release(self->helper);
}

kont_result kont__call_staged(const kont_routine *routine, kont_flow *flow,
                              kont_function *downstream, kont_continuation *caller) {
    kont__stage *stage = kont__stage_new(flow, downstream, caller->object.context);
    if (KONT__OOM(!stage)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = kont_routine_call(routine, kont_object(stage), NULL, caller);
    kont_release(stage);
    return result;
}

kont_result kont__collect_into(kont_flow *source, const kont_routine *on_value, kont__stage *stage,
                               kont_continuation *caller) {
    kont_function *collector = kont_routine_new(on_value, kont_object(stage));
    if (KONT__OOM(!collector)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = kont_flow_collect(source, collector, caller);
    kont_release(collector);
    return result;
}

/* [FLOW-2, FLOW-3] */
kont_result kont_emit(kont_function *collector, kont_value value, kont_continuation *caller) {
    KONT__CHECK_ARITY(collector, 1);
    return collector->type->invoke(collector->data, &value, caller);
}

static kont_result ignore_value(kont_value data, const kont_value *args,
                                kont_continuation *caller) {
    (void)data;
    (void)args;
    (void)caller;
    return kont_success(kont_unit());
}

KONT_ROUTINE(pass_values_on, .arity = 0) {
    return kont__collect_upstream(call);
}

const kont_routine *const kont__pass_values_on = &pass_values_on;

/* [FLOW-4] */
kont_result kont_flow_collect(kont_flow *flow, kont_function *collector,
                              kont_continuation *caller) {
    static const kont_function_class ignoring = {.invoke = ignore_value};
    static kont_function nobody = {.object.type = KONT__FUNCTION, .type = &ignoring};
    collector = collector ? collector : &nobody;
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_ARITY(collector, 1);
    kont_exception *thrown = kont_flow_check(flow);
    if (KONT__MISUSE(thrown)) {
        return kont_failure(thrown);
    }
    collector = flow->type->is_checked ? kont__checked_collector(collector, caller->object.context)
                                       : kont_retain(collector);
    const kont_routine *collect = flow->type->collect ? flow->type->collect : &pass_values_on;
    kont_result result = KONT__OOM(!collector)
                             ? kont_failure(kont_out_of_memory())
                             : kont__call_staged(collect, flow, collector, caller);
    kont_release(collector);
    return result;
}

KONT_ROUTINE(relay, .arity = 0) {
    return kont_flow_collect(kont__stage_of(call)->flow, kont__stage_of(call)->downstream,
                             call->frame);
}

const kont_routine *const kont__relay = &relay;

kont_exception *kont__launch_stage(kont_context *context, kont_coroutine_start start,
                                   const kont_routine *routine, kont__stage *stage,
                                   kont_job **job) {
    kont_function *block = KONT__OOM(!stage) ? NULL : kont_routine_new(routine, kont_object(stage));
    kont_job *made = NULL;
    kont_exception *thrown =
        KONT__OOM(!block) ? kont_out_of_memory() : kont_launch(context, start, block, &made);
    kont_release(block);
    kont_release(stage);
    if (job) {
        *job = made;
    } else {
        kont_release(made);
    }
    return thrown;
}

/* [FLOW-26] */
kont_exception *kont_flow_launch_in(kont_flow *flow, kont_context *context, kont_job **job) {
    KONT__CHECK_FLOW(flow);
    KONT__CHECK_CONTEXT(context);
    return kont__launch_stage(context, KONT_START_DEFAULT, &relay,
                              kont__stage_new(flow, NULL, NULL), job);
}

KONT__AT_LOAD static void define_flow(void) {
    kont__destroy_methods[KONT__FLOW] = flow_destroy;
    kont__destroy_methods[KONT__STAGE] = stage_destroy;
}

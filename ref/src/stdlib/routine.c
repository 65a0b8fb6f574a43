/* Routines: one class of frame, which enters a body again for the outcome of each of its calls. */
#include "routine.h"
#include "continuation.h"
#include "function.h"

static kont_result routine_run(kont_continuation *frame, void *locals, kont_result result) {
    (void)frame;
    kont_call *call = locals;
    while (!kont_is_suspended(result) && call->next_label != KONT__RETURNED &&
           (call->next_label < 0 || !kont_is_failure(result))) {
        call->label = call->next_label;
        call->next_label = KONT__RETURNED;
        kont_result outcome = call->routine->body(call, result);
        kont_result_release(result);
        result = outcome;
    }
    return result;
}

static void routine_destroy(void *locals) {
    kont_call *call = locals;
    if (call->routine->destroy) {
        call->routine->destroy(kont_call_locals(call));
    }
    for (size_t i = 0; i < KONT_ROUTINE_SLOTS; i++) {
        kont_value_release(call->held[i]);
        kont_value_release(call->args[i]);
    }
    kont_value_release(call->data);
}

const kont_frame_class kont__routine_class = {routine_run, routine_destroy};

static kont_continuation *routine_frame(const kont_routine *routine, kont_value data,
                                        const kont_value *args, kont_continuation *completion) {
    kont_continuation *frame =
        kont_frame_new(&kont__routine_class, sizeof(kont_call) + routine->locals, completion);
    if (KONT__OOM(!frame)) {
        return NULL;
    }
    kont_call *call = (kont_call *)((kont__frame *)frame)->locals;
    call->frame = frame;
    call->routine = routine;
    call->data = kont_value_retain(data);
    for (size_t i = 0; i < routine->arity; i++) {
        call->args[i] = kont_value_retain(args[i]);
    }
    return frame;
}

kont_result kont_routine_call(const kont_routine *routine, kont_value data, const kont_value *args,
                              kont_continuation *caller) {
    KONT__CHECK(routine->arity <= KONT_ROUTINE_SLOTS, "`routine` has too many parameters");
    return kont_frame_call(routine_frame(routine, data, args, caller));
}

/* The `data` of a routine's function value. */
typedef struct closure {
    kont__object object;
    const kont_routine *routine;
    kont_value data;
} closure;

static void closure_destroy(void *object) {
    closure *self = object;
    kont_value_release(self->data);
}

static kont_result closure_invoke(kont_value data, const kont_value *args,
                                  kont_continuation *caller) {
    closure *self = kont_as_object(data);
    return kont_frame_call(routine_frame(self->routine, self->data, args, caller));
}

static kont_exception *closure_create(kont_value data, const kont_value *args,
                                      kont_continuation *completion, kont_continuation **frame) {
    closure *self = kont_as_object(data);
    *frame = routine_frame(self->routine, self->data, args, completion);
    return NULL;
}

kont_function *kont_routine_new(const kont_routine *routine, kont_value data) {
    KONT__CHECK(routine->arity <= KONT_ROUTINE_SLOTS, "`routine` has too many parameters");
    static const kont_function_class by_arity[] = {{0, closure_invoke, closure_create},
                                                   {1, closure_invoke, closure_create},
                                                   {2, closure_invoke, closure_create},
                                                   {3, closure_invoke, closure_create}};
    closure *self = kont__new(KONT__CLOSURE, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->routine = routine;
    self->data = kont_value_retain(data);
    kont_function *function = kont_function_new(&by_arity[routine->arity], kont_object(self));
    kont_release(self);
    return function;
}

kont_result kont__with_routine(kont__scoping_fn *scoping, const kont_routine *block,
                               kont_value data, kont_continuation *caller) {
    kont_function *function = kont_routine_new(block, data);
    if (KONT__OOM(!function)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = scoping(function, caller);
    kont_release(function);
    return result;
}

KONT__AT_LOAD static void define_closure(void) {
    kont__destroy_methods[KONT__CLOSURE] = closure_destroy;
}

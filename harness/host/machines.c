/* The part of a suspend function that is the same for every body: its frame and its function value.
 */
#include "calls.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct function {
    kcts_function abi;
    k_function_spec spec;
} function;

static atomic_int live_frames;

static k_result invoke_suspend(kcts_machine *machine, k_ref frame, k_result input) {
    static const host_signature signature = {
        "machine.invoke_suspend", "core.frame_new", OUTCOME, {FRAME, RESULT}};
    host_call call = HOST_CALL(&signature, &frame, &input);
    host_enter(&call);
    k_frame *f = (k_frame *)machine;
    f->self = frame;
    return host_leave(&call, f->body(f, input));
}

static void destroy(kcts_machine *machine) {
    k_frame *f = (k_frame *)machine;
    if (host_tracing)
        host_trace_destroy(machine);
    if (f->generation == host_generation()) {
        live_frames--;
        if (f->watch)
            k_log_name("destroyed", f->watch);
    }
    free(f);
}

/* Returns a handle that is the caller's and not the case's, so that the frame can die early. */
static k_result frame_new(const k_function_spec *spec, const k_ref *arguments, k_ref completion,
                          k_frame **state) {
    k_frame *f = host_must(malloc(sizeof *f));
    *f = (k_frame){
        .machine = {sizeof f->machine, spec->restricted, K_ARGUMENTS + K_LOCALS, invoke_suspend,
                    destroy},
        .body = spec->body,
        .n = spec->n,
        .data = spec->data,
        .generation = host_generation(),
    };
    k_result frame = host_core->frame_new(&f->machine, completion);
    if (!k_is_value(frame)) {
        free(f);
        *state = NULL;
        return frame;
    }
    live_frames++;
    for (size_t i = 0; i < spec->arity; i++)
        K_DO(core, frame_set(frame.handle, i, arguments[i]));
    *state = f;
    return frame;
}

k_result k_invoke(const k_function_spec *spec, const k_ref *arguments, k_ref caller) {
    if (spec->frameless)
        return spec->frameless(arguments, caller);
    k_frame *f;
    k_result frame = frame_new(spec, arguments, caller, &f);
    if (!f)
        return k__adopt(frame);
    f->self = frame.handle;
    k_result result = f->body(f, k_return_unit());
    if (result.handle == frame.handle)
        return k__adopt(result);
    host_core->release(frame.handle);
    return result;
}

k_result k_call(k_body *body, int n, k_ref caller) {
    return k_invoke(&(k_function_spec){.body = body, .n = n}, &(k_ref){NULL}, caller);
}

k_result k_call_with(k_body *body, k_ref argument, k_ref caller) {
    return k_invoke(&(k_function_spec){.body = body, .arity = 1}, &argument, caller);
}

/* A function's arguments come before its continuation. */
static void enter_function(host_call *call, host_signature *signature, size_t arity,
                           const k_ref *arguments, k_ref *continuation) {
    signature->entry = "core.function_new";
    *call = (host_call){.signature = signature};
    for (size_t i = 0; i <= arity; i++) {
        signature->parameters[i] = i < arity ? VALUE : CONTINUATION;
        call->arguments[i] = i < arity ? (void *)&arguments[i] : continuation;
    }
    host_enter(call);
}

static k_result invoke(const kcts_function *self, const k_ref *arguments, k_ref continuation) {
    host_signature signature = {.name = "function.invoke", .result = OUTCOME};
    host_call call;
    enter_function(&call, &signature, self->arity, arguments, &continuation);
    return host_leave(&call, k_invoke(&((const function *)self)->spec, arguments, continuation));
}

static k_result create(const kcts_function *self, const k_ref *arguments, k_ref completion) {
    host_signature signature = {.name = "function.create", .result = FRAME};
    host_call call;
    enter_function(&call, &signature, self->arity, arguments, &completion);
    k_frame *f;
    k_result made = frame_new(&((const function *)self)->spec, arguments, completion, &f);
    k_result given = host_leave(&call, made);
    host_core->release(made.handle);
    return given;
}

k_ref k_function_new(const k_function_spec *spec) {
    function *made = k_allocate(sizeof *made);
    *made = (function){{sizeof made->abi, spec->kind, spec->arity, invoke,
                        spec->kind == KCTS_STATE_MACHINE ? create : NULL},
                       *spec};
    return K_GET(core, function_new(&made->abi));
}

k_ref k_argument(k_frame *f, size_t index) {
    return K_GET(core, frame_get(f->self, index));
}

void k_spill(k_frame *f, size_t local, k_ref value) {
    K_DO(core, frame_set(f->self, K_ARGUMENTS + local, value));
}

k_ref k_local(k_frame *f, size_t local) {
    return K_GET(core, frame_get(f->self, K_ARGUMENTS + local));
}

k_result k_impossible_label(void) {
    return k_throw(K_GET(core, exception_new(KCTS_ILLEGAL_STATE, "impossible label", NULL)));
}

k_frame *k_frame_of(k_ref continuation) {
    int64_t machine;
    return host_inspect(continuation, &machine) == KCTS_FRAME ? (k_frame *)machine : NULL;
}

int k_live_frames(void) {
    (void)k__table(k__capability_destructors);
    return live_frames;
}

void host_reset_frames(void) {
    live_frames = 0;
}

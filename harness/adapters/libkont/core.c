/* Capabilities `core` and `exceptions`, and the others that start a function. */
#include "bridge.h"

#include <stdio.h>

static kcts_handle retain(kcts_handle object) {
    return handle_of(kont_value_retain(value_of(object)));
}

static void release(kcts_handle object) {
    kont_value_release(value_of(object));
}

static bool same(kcts_handle a, kcts_handle b) {
    return kont_same(value_of(a), value_of(b));
}

static kcts_result unit(void) {
    return give(kont_unit());
}

static kcts_result box(int64_t word) {
    return give(kont_int(word));
}

static const kont_exception_kind kinds[] = {
    [KCTS_THROWABLE] = KONT_EXCEPTION,
    [KCTS_ILLEGAL_ARGUMENT] = KONT_ILLEGAL_ARGUMENT_EXCEPTION,
    [KCTS_ILLEGAL_STATE] = KONT_ILLEGAL_STATE_EXCEPTION,
    [KCTS_NO_SUCH_ELEMENT] = KONT_NO_SUCH_ELEMENT_EXCEPTION,
    [KCTS_CANCELLATION] = KONT_CANCELLATION_EXCEPTION,
    [KCTS_TIMEOUT_CANCELLATION] = KONT_TIMEOUT_CANCELLATION_EXCEPTION,
    [KCTS_CLOSED_SEND] = KONT_CLOSED_SEND_CHANNEL_EXCEPTION,
    [KCTS_CLOSED_RECEIVE] = KONT_CLOSED_RECEIVE_CHANNEL_EXCEPTION,
};

static int64_t kind_of(const kont_exception *exception) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (kinds[i] == kont_exception_kind_of(exception)) {
            return (int64_t)i;
        }
    }
    return KCTS_THROWABLE;
}

static kcts_result exception_new(kcts_exception_kind kind, const char *message, kcts_handle cause) {
    return give_new(kont_exception_new(kinds[kind], message, object_of(cause)));
}

static kont_exception *run_resumer(kont_value data, kont_result result) {
    const kcts_resumer *resumer = unboxed(data);
    kont_exception *thrown = thrown_by(resumer->resume_with(resumer, from_kont(result)));
    kont_result_release(result);
    return thrown;
}

static kcts_result continuation_new(kcts_handle context, const kcts_resumer *resumer) {
    kont_value data = boxed(resumer);
    return done_with(data, give_new(kont_continuation_new(context_of(context), run_resumer, data)));
}

static kcts_result resume_with(kcts_handle continuation, kcts_result result) {
    return give_unit(kont_resume_with(kont_retain(continuation), result_argument(result)));
}

typedef struct locals {
    kcts_machine *machine;
    size_t count;
    kont_value slots[];
} locals;

static kont_result run_machine(kont_continuation *frame, void *data, kont_result input) {
    kcts_machine *machine = ((locals *)data)->machine;
    kcts_result outcome = machine->invoke_suspend(machine, as_handle(frame), from_kont(input));
    kont_result_release(input);
    return repay(frame, outcome);
}

static void destroy_machine(void *data) {
    locals *self = data;
    self->machine->destroy(self->machine);
    for (size_t i = 0; i < self->count; i++) {
        kont_value_release(self->slots[i]);
    }
}

static const kont_frame_class machine_class = {run_machine, destroy_machine};

static locals *locals_of(kcts_handle frame) {
    return kont_frame_locals(kont_as_object(value_of(frame)), &machine_class);
}

static kcts_result frame_new(kcts_machine *machine, kcts_handle completion) {
    kont_exception *thrown =
        machine->restricted ? kont_check_restricted(object_of(completion)) : NULL;
    if (thrown) {
        return give_unit(thrown);
    }
    size_t size = sizeof(locals) + machine->slots * sizeof(kont_value);
    kont_continuation *frame = kont_frame_new(&machine_class, size, object_of(completion));
    if (frame) {
        kont_retain(completion);
        locals *self = locals_of(as_handle(frame));
        self->machine = machine;
        self->count = machine->slots;
    }
    return give_new(frame);
}

static kcts_result frame_get(kcts_handle frame, size_t slot) {
    return give(kont_value_retain(locals_of(frame)->slots[slot]));
}

static kcts_result frame_set(kcts_handle frame, size_t slot, kcts_handle value) {
    kont_value *place = &locals_of(frame)->slots[slot];
    kont_value old = *place;
    *place = kont_value_retain(value_of(value));
    kont_value_release(old);
    return unit();
}

static kcts_type inspect(kcts_handle object, int64_t *word) {
    kont_value value = value_of(object);
    if (kont_is_int(value)) {
        *word = kont_as_int(value);
        return KCTS_BOX;
    }
    if (kont_is_exception(value)) {
        *word = kind_of(object_of(object));
        return KCTS_EXCEPTION;
    }
    if (locals_of(object)) {
        *word = (intptr_t)locals_of(object)->machine;
        return KCTS_FRAME;
    }
    return kont_same(value, kont_unit()) ? KCTS_UNIT : KCTS_OTHER;
}

static void copy_arguments(const kcts_function *function, const kont_value *args,
                           kcts_handle *handles) {
    for (size_t i = 0; i < function->arity; i++) {
        handles[i] = handle_of(args[i]);
    }
}

static kont_result invoke(kont_value data, const kont_value *args, kont_continuation *caller) {
    const kcts_function *function = unboxed(data);
    kcts_handle handles[KONT_MAX_ARITY] = {0};
    copy_arguments(function, args, handles);
    return repay(caller, function->invoke(function, handles, as_handle(caller)));
}

static kont_exception *create(kont_value data, const kont_value *args,
                              kont_continuation *completion, kont_continuation **frame) {
    const kcts_function *function = unboxed(data);
    kcts_handle handles[KONT_MAX_ARITY] = {0};
    copy_arguments(function, args, handles);
    kcts_result made = function->create(function, handles, as_handle(completion));
    if (made.outcome == KCTS_THROWN) {
        return object_of(made.handle);
    }
    kont_release(completion); /* frame_new has taken a reference of its own. */
    *frame = object_of(made.handle);
    return NULL;
}

static kcts_result function_new(const kcts_function *function) {
    static const kont_function_class lambdas[] = {
        {0, invoke, create}, {1, invoke, create}, {2, invoke, create}, {3, invoke, create}};
    static const kont_function_class others[] = {
        {0, invoke, NULL}, {1, invoke, NULL}, {2, invoke, NULL}, {3, invoke, NULL}};
    const kont_function_class *types = function->kind == KCTS_STATE_MACHINE ? lambdas : others;
    kont_value data = boxed(function);
    return done_with(data, give_new(kont_function_new(&types[function->arity], data)));
}

static kcts_result start_with_parameter(kcts_handle function, kcts_handle receiver,
                                        kcts_handle parameter, kcts_handle completion) {
    kont_value args[] = {value_of(receiver), value_of(parameter)};
    return settle(completion,
                  kont_start_unintercepted_or_return(object_of(function), args, lend(completion)));
}

static kcts_result start(kcts_handle function, kcts_handle receiver, kcts_handle completion) {
    return start_with_parameter(function, receiver, NULL, completion);
}

static kont_result run_raw_block(void *data, kont_continuation *caller) {
    const kcts_lambda *block = data;
    return repay(caller, block->call(block, (kcts_handle[]){as_handle(caller)}));
}

static kcts_result suspend_raw(const kcts_lambda *block, kcts_handle caller) {
    return settle(caller,
                  kont_suspend_unintercepted_or_return(lend(caller), run_raw_block, (void *)block));
}

const kcts_core core_table = {
    .size = sizeof core_table,
    .retain = retain,
    .release = release,
    .same = same,
    .inspect = inspect,
    .unit = unit,
    .box = box,
    .exception_new = exception_new,
    .continuation_new = continuation_new,
    .resume_with = resume_with,
    .frame_new = frame_new,
    .frame_get = frame_get,
    .frame_set = frame_set,
    .function_new = function_new,
    .start_unintercepted_or_return = start,
    .suspend_unintercepted_or_return = suspend_raw,
};

const kcts_start_with_parameter start_with_parameter_table = {sizeof start_with_parameter_table,
                                                              start_with_parameter};

static kcts_result call_function(kcts_handle function, kcts_handle a, kcts_handle b, kcts_handle c,
                                 kcts_handle caller) {
    kont_value args[] = {value_of(a), value_of(b), value_of(c)};
    return settle(caller, kont_function_invoke(object_of(function), args, lend(caller)));
}

const kcts_invoke invoke_table = {sizeof invoke_table, call_function};

static kcts_result cause(kcts_handle exception) {
    return give_borrowed(kont_exception_cause(object_of(exception)));
}

static kcts_result suppressed(kcts_handle exception, size_t index) {
    return give_borrowed(kont_exception_suppressed(object_of(exception), index));
}

static kcts_result message(kcts_handle exception, char *buffer, size_t capacity) {
    const char *text = kont_exception_message(object_of(exception));
    snprintf(buffer, capacity, "%s", text ? text : "");
    return unit();
}

static kcts_result class_name(kcts_handle exception, char *buffer, size_t capacity) {
    static const char *const names[] = {
        [KONT_EXCEPTION] = "Exception",
        [KONT_RUNTIME_EXCEPTION] = "RuntimeException",
        [KONT_ILLEGAL_ARGUMENT_EXCEPTION] = "IllegalArgumentException",
        [KONT_ILLEGAL_STATE_EXCEPTION] = "IllegalStateException",
        [KONT_NO_SUCH_ELEMENT_EXCEPTION] = "NoSuchElementException",
        [KONT_UNSUPPORTED_OPERATION_EXCEPTION] = "UnsupportedOperationException",
        [KONT_CANCELLATION_EXCEPTION] = "CancellationException",
        [KONT_TIMEOUT_CANCELLATION_EXCEPTION] = "TimeoutCancellationException",
        [KONT_COMPLETION_HANDLER_EXCEPTION] = "CompletionHandlerException",
        [KONT_REJECTED_EXECUTION_EXCEPTION] = "RejectedExecutionException",
        [KONT_DISPATCH_EXCEPTION] = "DispatchException",
        [KONT_INTERNAL_ERROR] = "InternalError",
        [KONT_OUT_OF_MEMORY_ERROR] = "OutOfMemoryError",
        [KONT_CLOSED_SEND_CHANNEL_EXCEPTION] = "ClosedSendChannelException",
        [KONT_CLOSED_RECEIVE_CHANNEL_EXCEPTION] = "ClosedReceiveChannelException",
        [KONT_UNDELIVERED_ELEMENT_EXCEPTION] = "UndeliveredElementException",
        [KONT_INTERRUPTED_EXCEPTION] = "InterruptedException",
    };
    size_t kind = kont_exception_kind_of(object_of(exception));
    snprintf(buffer, capacity, "%s", kind < sizeof names / sizeof *names ? names[kind] : "");
    return unit();
}

const kcts_exceptions exceptions_table = {sizeof exceptions_table, cause, suppressed, message,
                                          class_name};

/* The bodies of operations, as lambdas for the runtime to call. */
#include "interpreter.h"

/* Logs the parameters, and runs the body with the receiver as its outlet. */
static k_result enter(k_frame *f) {
    fuzz_lambda *self = f->data;
    fuzz_outlet *outlet = self->outlet;
    size_t first = self->receiver != FUZZ_NO_RECEIVER;
    if (self->most_calls && self->calls == self->most_calls)
        return k_throw(k_error("too-many-calls"));
    if (first) {
        outlet = k_allocate(sizeof *outlet);
        *outlet = (fuzz_outlet){k_argument(f, 0), self->receiver == FUZZ_PRODUCER};
    }
    for (size_t i = 0; i < self->parameters; i++)
        self->log(fuzz_label(f->n, ":given").text, k_argument(f, first + i));
    f->i = self->calls++;
    return k_invoke(&(k_function_spec){.body = fuzz_body, .n = f->n, .data = outlet}, NULL,
                    f->self);
}

/* f->i is the number of the calls before this one. */
static k_result runs_lambda(k_frame *f, k_result in) {
    const fuzz_lambda *self = f->data;
    K_SUSPEND_ONCE(enter(f));
    if (k_is_thrown(in))
        return in;
    switch (self->gives) {
    case FUZZ_GIVES_NUMBER:
        return k_return(k_int(100 * f->i + f->n + 1));
    case FUZZ_GIVES_VERDICT:
        return k_return(k_bool(f->i % 2 == 0));
    case FUZZ_GIVES_CONSTANT:
        return k_return(self->constant);
    default:
        return k_return_unit();
    }
}

k_ref fuzz_function(int index, fuzz_lambda lambda) {
    fuzz_lambda *kept = k_allocate(sizeof *kept);
    *kept = lambda;
    kept->log = lambda.log ? lambda.log : k_log_value;
    size_t arity = lambda.parameters + (lambda.receiver != FUZZ_NO_RECEIVER);
    return k_function(runs_lambda, .arity = arity, .n = index, .data = kept);
}

static k_result run_action(void *data, const k_ref *arguments) {
    (void)arguments;
    int index = (int)(intptr_t)data;
    k_log(fuzz_label(index, ":body").text);
    fuzz_run_callback(index, NULL);
    return k_return_unit();
}

static k_result run_handler(void *data, const k_ref *arguments) {
    int index = (int)(intptr_t)data;
    k_log_value(fuzz_label(index, ":body").text, arguments[0]);
    fuzz_run_callback(index, NULL);
    return k_return_unit();
}

const kcts_lambda *fuzz_handler(int index) {
    return k_lambda_with(run_handler, (void *)(intptr_t)index);
}

const kcts_lambda *fuzz_action(int index) {
    return k_lambda_with(run_action, (void *)(intptr_t)index);
}

/* The state machine that runs steps, and the steps that are control flow. */
#include "steps.h"

static char placeholders[3];
const k_ref k_this = (k_ref)&placeholders[0];
const k_ref k_it = (k_ref)&placeholders[1];
const k_ref k_other = (k_ref)&placeholders[2];

const k_step *host_step_new(k_result (*run)(const host_running *step), host_running operands) {
    return host_persist(&(k_step){run, operands}, sizeof(k_step));
}

k_code k__steps(k_code steps) {
    size_t count = 1;
    while (steps[count - 1])
        count++;
    return host_persist(steps, count * sizeof *steps);
}

k_refs k__refs(const k_ref *items, size_t count) {
    return (k_refs){host_persist(items, count * sizeof *items), count};
}

static k_ref resolve(k_ref operand, const host_captured *captured) {
    if (operand == k_this)
        return captured->receiver;
    return operand == k_it ? captured->it : operand == k_other ? captured->other : operand;
}

static k_result run_step(const k_step *step, const host_captured *captured, k_ref caller) {
    host_running running = step->operands;
    running.a = resolve(running.a, captured);
    running.b = resolve(running.b, captured);
    running.captured = captured;
    running.caller = caller;
    return step->run(&running);
}

typedef struct lambda {
    int shape;
    k_code code;
    host_captured captured;
} lambda;

static lambda *lambda_new(int shape, k_code code, const host_captured *captured) {
    lambda made = {shape, code, captured ? *captured : (host_captured){0}};
    return host_persist(&made, sizeof made);
}

static size_t arity_of(int shape) {
    return (size_t)__builtin_popcount((unsigned)(shape & ~K_GIVES_UNIT));
}

/* The lambda with its arguments among what it has captured. */
static lambda *bind(const lambda *self, const k_ref *arguments) {
    lambda *bound = lambda_new(self->shape, self->code, &self->captured);
    if (self->shape & K_THIS)
        bound->captured.receiver = k_keep(*arguments++);
    if (self->shape & K_IT)
        bound->captured.it = k_keep(*arguments++);
    if (self->shape & K_OTHER)
        bound->captured.other = k_keep(*arguments);
    return bound;
}

static k_result outcome_of(const lambda *self, k_result last) {
    return self->shape & K_GIVES_UNIT ? host_unit_unless_thrown(last) : last;
}

static k_result runs_steps(k_frame *f, k_result in) {
    const lambda *self = f->data;
    if (f->label == 0 && (self->shape & (K_THIS | K_IT))) {
        k_ref arguments[K_ARGUMENTS] = {0};
        for (size_t i = 0; i < arity_of(self->shape); i++)
            arguments[i] = k_argument(f, i);
        self = f->data = bind(self, arguments);
    }
    while (k_is_value(in) && self->code[f->label])
        in = run_step(self->code[f->label++], &self->captured, f->self);
    return outcome_of(self, in);
}

static k_result run_plainly(const lambda *self) {
    k_result last = k_return_unit();
    for (k_code next = self->code; k_is_value(last) && *next; next++)
        last = run_step(*next, &self->captured, NULL);
    return outcome_of(self, last);
}

static k_result call_plainly(void *self, const k_ref *arguments) {
    return run_plainly(bind(self, arguments));
}

static k_ref function_of(lambda *self) {
    return k_function(runs_steps, .arity = arity_of(self->shape), .data = self);
}

k_ref k_function_of(int shape, k_code code) {
    return function_of(lambda_new(shape, code, NULL));
}

k_ref host_inner_function(const host_running *step, int shape) {
    return function_of(lambda_new(shape, step->code, step->captured));
}

const kcts_lambda *k_lambda_of(int shape, k_code code) {
    return k_lambda_with(call_plainly, lambda_new(shape, code, NULL));
}

const kcts_lambda *host_inner_lambda(const host_running *step, int shape) {
    return k_lambda_with(call_plainly, lambda_new(shape, step->code, step->captured));
}

void k_do(k_code code) {
    (void)k_must(run_plainly(&(lambda){.code = code}));
}

static k_result call_body(k_body *body, void *data, k_ref caller) {
    return k_invoke(&(k_function_spec){.body = body, .data = data}, &(k_ref){NULL}, caller);
}

static k_result run_code(k_code code, const host_captured *captured, k_ref caller) {
    lambda *self = lambda_new(0, code, captured);
    return caller ? call_body(runs_steps, self, caller) : run_plainly(self);
}

k_result host_run_inner(const host_running *step) {
    return run_code(step->code, step->captured, step->caller);
}

/* A step that needs a frame of its own, where it can suspend. */
typedef struct compound {
    host_running step;
    k_result (*call)(const host_running *step);
    k_result (*then)(const host_running *step, k_ref value);
} compound;

static k_result in_own_frame(k_body *body, compound self) {
    return call_body(body, host_persist(&self, sizeof self), self.step.caller);
}

static compound *compound_of(k_frame *f) {
    compound *self = f->data;
    self->step.caller = f->self;
    return self;
}

static k_result calls_then(k_frame *f, k_result in) {
    const compound *self = compound_of(f);
    if (f->label == 0) {
        f->label = 1;
        if (k_is_suspended(in = self->call(&self->step)))
            return in;
    }
    if (f->label == 2 || !k_is_value(in))
        return in;
    f->label = 2;
    return self->then(&self->step, in.handle);
}

k_result host_call_then(const host_running *step, k_result (*call)(const host_running *step),
                        k_result (*then)(const host_running *step, k_ref value)) {
    return in_own_frame(calls_then, (compound){*step, call, then});
}

static k_result logs_ending(k_frame *f, k_result in) {
    const host_running *step = &compound_of(f)->step;
    K_SUSPEND_ONCE(host_run_inner(step));
    k_log_ending(step->text, in);
    return k_return_unit();
}

static k_result log_ending(const host_running *step) {
    if (step->caller)
        return in_own_frame(logs_ending, (compound){.step = *step});
    k_log_ending(step->text, host_run_inner(step));
    return k_return_unit();
}

/* The outcome of the code waits in a local, and in f->i, while the clean-up runs. */
static k_result cleans_up(k_frame *f, k_result in) {
    const host_running *step = &compound_of(f)->step;
    switch (f->label) {
    case 0:
        f->label = 1;
        if (k_is_suspended(in = host_run_inner(step)))
            return in;
        /* fall through */
    case 1:
        k_spill(f, 0, in.handle);
        f->i = (int)in.outcome;
        f->label = 2;
        if (k_is_suspended(in = run_code(step->cleanup, step->captured, f->self)))
            return in;
        /* fall through */
    default:
        return k_is_thrown(in) ? in : (k_result){(kcts_outcome)f->i, k_local(f, 0)};
    }
}

static k_result repeats(k_frame *f, k_result in) {
    const host_running *step = &compound_of(f)->step;
    while (k_is_value(in) && f->label++ < step->number)
        in = host_run_inner(step);
    return host_unit_unless_thrown(in);
}

static k_result logged(void) {
    return k_return_unit();
}

STEP(log, (const char *kind), (k_log(step->text), logged()), .text = kind)
STEP(log_value, (const char *kind, k_ref value), (k_log_value(step->text, step->a), logged()),
     .text = kind, .a = value)
STEP(log_cause, (const char *kind, k_ref cause), (k_log_cause(step->text, step->a), logged()),
     .text = kind, .a = cause)
STEP(log_number, (const char *kind, k_ref number), (k_log_number(step->text, step->a), logged()),
     .text = kind, .a = number)
STEP(log_channel_result, (const char *kind, k_ref result),
     (k_log_channel_result(step->text, step->a), logged()), .text = kind, .a = result)
STEP(log_thread_local, (const char *kind), (k_log_thread_local(step->text), logged()), .text = kind)
STEP(log_ending, (const char *kind, k_code code), log_ending(step), .text = kind, .code = code)
STEP(value, (k_ref value), k_return(step->a), .a = value)
STEP(throw, (const char *name), k_throw(k_error(step->text)), .text = name)
STEP(rethrow, (k_ref exception), k_throw(step->a), .a = exception)
STEP(finally, (k_code code, k_code cleanup), in_own_frame(cleans_up, (compound){.step = *step}),
     .code = code, .cleanup = cleanup)
STEP(repeat, (int times, k_code code), in_own_frame(repeats, (compound){.step = *step}),
     .number = times, .code = code)
STEP(if_same, (k_ref a, k_ref b, k_code code),
     k_same(step->a, step->b) ? host_run_inner(step) : k_return_unit(), .a = a, .b = b,
     .code = code)
STEP(is_same, (k_ref a, k_ref b), k_return(k_bool(k_same(step->a, step->b))), .a = a, .b = b)
STEP(differs, (k_ref a, k_ref b), k_return(k_bool(!k_same(step->a, step->b))), .a = a, .b = b)
STEP(sum, (k_ref a, k_ref b), k_return(k_int(k_as_int(step->a) + k_as_int(step->b))), .a = a,
     .b = b)
STEP(run_all, (void), (k_run_all(), k_return_unit()), 0)
STEP(signal, (const char *name), (k_signal(step->text), k_return_unit()), .text = name)
STEP(await_signal, (const char *name), (k_await_signal(step->text), k_return_unit()), .text = name)

static k_code rival_code;

static void run_rival_code(void) {
    k_do(rival_code);
}

void k_start_rival_steps(k_code code) {
    rival_code = code;
    k_start_rival(run_rival_code);
}

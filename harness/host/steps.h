/* What the machine that runs steps shares with the files that define them. */
#ifndef HOST_STEPS_H
#define HOST_STEPS_H

#include "host.h"

/* What k_this, k_it and k_other stand for, and the SelectBuilder around a clause. */
typedef struct host_captured {
    k_ref receiver, it, other, builder;
} host_captured;

/* A step as it runs: its operands are resolved, and `caller` is NULL where it cannot suspend. */
typedef struct host_running {
    k_ref a, b;
    const char *text;
    int64_t number;
    k_code code, cleanup;
    k_refs refs;
    const host_captured *captured;
    k_ref caller;
} host_running;

struct k_step {
    k_result (*run)(const host_running *step);
    host_running operands;
};

const k_step *host_step_new(k_result (*run)(const host_running *step), host_running operands);

/* Defines a step that is one expression of `step`. The operands follow, by name. */
#define STEP(name, parameters, expression, ...)                                                    \
    static k_result run_##name(__attribute__((unused)) const host_running *step) {                 \
        return expression;                                                                         \
    }                                                                                              \
    const k_step *s_##name parameters {                                                            \
        return host_step_new(run_##name, (host_running){__VA_ARGS__});                             \
    }

/* The step's code as a function or a lambda, which sees what the step sees. */
k_ref host_inner_function(const host_running *step, int shape);
const kcts_lambda *host_inner_lambda(const host_running *step, int shape);

/* Runs the step's code as if it stood in its place. */
k_result host_run_inner(const host_running *step);

/* Makes `call`, and then gives what `then` makes of its value. */
k_result host_call_then(const host_running *step, k_result (*call)(const host_running *step),
                        k_result (*then)(const host_running *step, k_ref value));

/* Gives Unit for any value, as a function does that Kotlin declares so. */
static inline k_result host_unit_unless_thrown(k_result result) {
    return k_is_value(result) ? k_return_unit() : result;
}

#endif

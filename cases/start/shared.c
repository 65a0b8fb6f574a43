#include "shared.h"

static k_block *current_step;

static size_t arity(void) {
    return (size_t)k_parameters()[1];
}

/* A tail call: as a reference or a hand-written class, the function has no frame of its own. */
static k_result work(const k_ref *arguments, k_ref caller) {
    if (arity() == PLAIN)
        k_log("block");
    else
        k_log_value("receiver", arguments[0]);
    if (arity() == PARAMETER)
        k_log_value("parameter", arguments[1]);
    return k_suspend_unintercepted_or_return(current_step, caller);
}

static k_result lambda(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(work((k_ref[]){k_argument(f, 0), k_argument(f, 1)}, f->self));
    return in;
}

k_ref start_function(k_block *step) {
    kcts_function_kind kind = (kcts_function_kind)k_parameter();
    current_step = step;
    if (kind == KCTS_STATE_MACHINE)
        return k_function(lambda, .arity = arity());
    return k_function(NULL, .frameless = work, .kind = kind, .arity = arity());
}

k_result start_returns_one(k_ref continuation) {
    (void)continuation;
    return k_return(k_int(1));
}

k_result start_throws_early(k_ref continuation) {
    (void)continuation;
    return k_throw(k_error("early"));
}

void start_with_every_ending(void (*start)(k_ref function)) {
    k_ref function = start_function(start_returns_one);
    start(function);
    current_step = start_throws_early;
    start(function);
    current_step = k_park;
    start(function);
    k_resume(k_unpark(), k_int(2));
    start(function);
    k_resume_with_exception(k_unpark(), k_error("late"));
}

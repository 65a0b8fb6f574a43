#include "shared.h"

static k_ref current_replacement;
static k_block *current_step;

static k_result created(k_ref completion) {
    k_log_value("created", completion);
    return k_return(current_replacement ? current_replacement : completion);
}

static k_result resumed(k_ref frame) {
    k_log_value("resumed", frame);
    return k_return_unit();
}

static k_result suspended(k_ref frame) {
    k_log_value("suspended", frame);
    return k_return_unit();
}

void probe_watch(k_ref replacement) {
    current_replacement = replacement;
    k_install_probes(created, resumed, suspended);
}

k_ref probe_completion(void) {
    return k_named("original", k_completion(NULL));
}

static k_result work(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    k_log("block");
    return k_suspend_unintercepted_or_return(current_step, caller);
}

static k_result lambda(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(work(NULL, f->self));
    return in;
}

k_ref probe_function(kcts_function_kind kind, size_t arity, k_block *step) {
    current_step = step;
    if (kind == KCTS_STATE_MACHINE)
        return k_function(lambda, .arity = arity);
    return k_function(NULL, .frameless = work, .kind = kind, .arity = arity);
}

k_result probe_parks(k_ref continuation) {
    return k_park(k_named("frame", continuation));
}

k_result probe_returns(k_ref continuation) {
    k_named("frame", continuation);
    return k_return(k_int(1));
}

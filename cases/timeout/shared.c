#include "shared.h"

typedef struct call {
    int form;
    int64_t limit;
    k_ref block;
    bool is_inner;
} call;

static k_result calls_with_limit(k_frame *f, k_result in) {
    const call *captured = f->data;
    K_SUSPEND_ONCE(captured->form == OR_NULL
                       ? k_with_timeout_or_null(captured->limit, captured->block, f->self)
                       : k_with_timeout(captured->limit, captured->block, f->self));
    if (captured->is_inner)
        k_log_result("inner", in);
    return in;
}

static k_ref calling(call values) {
    call *captured = k_allocate(sizeof *captured);
    *captured = values;
    return k_scope_block(calls_with_limit, .data = captured);
}

k_ref limited(int form, int64_t limit, k_ref block) {
    return calling((call){form, limit, block, false});
}

k_ref limited_inner(int form, int64_t limit, k_ref block) {
    return calling((call){form, limit, block, true});
}

static k_result acts(k_frame *f, k_result in) {
    k_block *const *action = f->data;
    return k_is_thrown(in) ? in : (*action)(k_context_of(f->self));
}

k_ref acting(k_block *action) {
    k_block **captured = k_allocate(sizeof *captured);
    *captured = action;
    return k_scope_block(acts, .data = captured);
}

k_result give_result(k_ref context) {
    (void)context;
    k_log("block");
    return k_return(k_string("result"));
}

static k_result waits(k_frame *f, k_result in) {
    const wait_spec *spec = f->data;
    K_SUSPEND_ONCE(spec->raw ? k_suspend_unintercepted_or_return(k_park, f->self)
                             : k_suspend_cancellable(k_park, f->self));
    if (spec->kind)
        k_log_result(spec->kind, in);
    return spec->after ? spec->after(in) : in;
}

k_ref waiting_block(const wait_spec *spec) {
    wait_spec *captured = k_allocate(sizeof *captured);
    *captured = *spec;
    return k_scope_block(waits, .data = captured);
}

void start_block(k_ref context, k_ref block) {
    k_log_result("start", k_start_unintercepted_or_return(block, k_unit(), k_completion(context)));
}

void start_on_clock(k_ref block) {
    start_block(k_clock_dispatcher("clock"), block);
}

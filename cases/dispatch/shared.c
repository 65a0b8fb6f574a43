#include "shared.h"

k_result waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log("before"), k_suspend_coroutine(k_park, f->self));
    return in;
}

k_result waits_cancellably(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_park, f->self));
    return in;
}

static k_result yields(k_frame *f, k_result in) {
    for (;;) {
        switch (f->label) {
        case 0:
            if (f->i == f->n)
                return k_return_unit();
            k_log_int(f->data, ++f->i);
            f->label = 1;
            in = k_yield(f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            if (k_is_thrown(in))
                return in;
            f->label = 0;
            break;
        default:
            return k_impossible_label();
        }
    }
}

k_ref yielding(const char *name, int times) {
    return k_function(yields, .n = times, .data = (void *)name);
}

static k_result acts(k_frame *f, k_result in) {
    void (*const *action)(void) = f->data;
    if (k_is_thrown(in))
        return in;
    (*action)();
    return k_return_unit();
}

k_ref block_of(void (*action)(void)) {
    void (**captured)(void) = k_allocate(sizeof *captured);
    *captured = action;
    return k_function(acts, .data = captured);
}

static k_result logs(k_frame *f, k_result in) {
    if (k_is_thrown(in))
        return in;
    k_log(f->data);
    return k_return_unit();
}

k_ref logging(const char *kind) {
    return k_function(logs, .data = (void *)kind);
}

k_ref logging_scope_block(const char *kind) {
    return k_scope_block(logs, .data = (void *)kind);
}

static k_result acts_in_scope(k_frame *f, k_result in) {
    k_block *const *action = f->data;
    return k_is_thrown(in) ? in : (*action)(k_context_of(f->self));
}

k_ref scope_block_of(k_block *action) {
    k_block **captured = k_allocate(sizeof *captured);
    *captured = action;
    return k_scope_block(acts_in_scope, .data = captured);
}

static k_result log_failure(k_result result) {
    if (k_is_thrown(result))
        k_log_value("failed", result.handle);
    return k_return_unit();
}

void start_quietly(k_ref context, k_ref function) {
    k_must(k_start_coroutine(function, NULL, k_continuation(context, log_failure)));
}

void start_in_place(k_ref context, k_ref function) {
    k_log_result("start", k_start_unintercepted_or_return(function, NULL, k_completion(context)));
}

static k_result log_and_signal(k_result result) {
    k_log_result("completion", result);
    k_signal("done");
    return k_return_unit();
}

k_ref signalling_completion(k_ref context) {
    return k_continuation(context, log_and_signal);
}

k_result keep_task(void *data, const k_ref *arguments) {
    (void)data;
    k_log("dispatch");
    (void)k_named("task", arguments[1]);
    return k_return_unit();
}

void wait_at_most(int milliseconds, const atomic_int *count, int wanted) {
    int64_t deadline = k_now() + (int64_t)milliseconds * K_MILLISECOND;
    while (*count < wanted && k_now() < deadline)
        k_hold_thread(1);
}

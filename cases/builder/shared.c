#include "shared.h"

k_result builder_returns(k_ref caller) {
    (void)caller;
    return k_return(k_string("value"));
}

k_result builder_fails(k_ref caller) {
    (void)caller;
    return k_throw(k_error("error"));
}

k_result builder_waits(k_ref caller) {
    k_log("waiting");
    return k_suspend_cancellable(k_park, caller);
}

k_result builder_holds(k_ref caller) {
    k_log("holding");
    return k_suspend_unintercepted_or_return(k_park, caller);
}

typedef struct captured {
    const char *kind;
    builder_body *body;
    bool catches;
} captured;

static k_result logs_outcome(k_frame *f, k_result in) {
    const captured *call = f->data;
    K_SUSPEND_ONCE(call->body(f->self));
    k_log_result(call->kind, in);
    return call->catches ? k_return_unit() : in;
}

static captured *capture(captured call) {
    captured *kept = k_allocate(sizeof *kept);
    *kept = call;
    return kept;
}

k_ref builder_block(const char *kind, builder_body *body) {
    return k_scope_block(logs_outcome, .data = capture((captured){kind, body, false}));
}

k_ref builder_child(k_ref caller, kcts_start start, const char *kind, builder_body *body) {
    return k_launch(k_context_of(caller), start, builder_block(kind, body));
}

void builder_child_elsewhere(k_ref caller, kcts_start start, builder_body *body) {
    k_ref context = k_plus(k_context_of(caller), k_queue_dispatcher("elsewhere"));
    (void)k_launch(context, start, builder_block("child", body));
}

k_ref builder_job_of(k_ref caller) {
    return k_get(k_context_of(caller), k_job_key());
}

k_ref builder_context(k_ref job) {
    return k_plus(k_plus(job, k_logging_handler("reported")), k_queue_dispatcher("queue"));
}

void builder_stop(k_ref job) {
    k_cancel(job, k_cancellation("stop"));
}

k_ref builder_cancelled_job(void) {
    k_ref job = k_job(NULL);
    builder_stop(job);
    return job;
}

void builder_run(k_ref job, kcts_start start) {
    k_run_all();
    if (start == KCTS_START_LAZY) {
        k_log_bool("start", k_start(job));
        k_run_all();
    }
}

static k_result log_failure(k_result result) {
    if (k_is_thrown(result))
        k_log_value("escaped", result.handle);
    return k_return_unit();
}

void builder_call(const char *kind, k_ref context, builder_body *body) {
    k_ref caller = k_function(logs_outcome, .data = capture((captured){kind, body, true}));
    log_failure(
        k_start_unintercepted_or_return(caller, NULL, k_continuation(context, log_failure)));
}

static k_result awaits(k_ref caller) {
    return k_await(k_lookup("awaited"), caller);
}

void builder_await(k_ref deferred) {
    (void)k_named("awaited", deferred);
    builder_call("await", NULL, awaits);
}

static k_result coroutine_scope(k_ref caller) {
    return k_coroutine_scope(k_lookup("scope-block"), caller);
}

static k_result supervisor_scope(k_ref caller) {
    return k_supervisor_scope(k_lookup("scope-block"), caller);
}

static k_result with_context(k_ref caller) {
    return k_with_context(k_lookup("added"), k_lookup("scope-block"), caller);
}

static void enter(builder_body *scope, k_ref context, builder_body *body) {
    (void)k_named("scope-block", builder_block("block", body));
    builder_call("scope", context, scope);
}

void builder_with(k_ref added, k_ref context, builder_body *body) {
    (void)k_named("added", added);
    enter(with_context, context, body);
}

void builder_enter(builder_scope scope, k_ref context, builder_body *body) {
    switch (scope) {
    case COROUTINE_SCOPE:
        enter(coroutine_scope, context, body);
        break;
    case SUPERVISOR_SCOPE:
        enter(supervisor_scope, context, body);
        break;
    case SAME_CONTEXT:
        builder_with(k_empty_context(), context, body);
        break;
    case SAME_DISPATCHER:
        builder_with(k_element("element", k_key()), context, body);
        break;
    case OTHER_DISPATCHER:
        builder_with(k_queue_dispatcher("other"), context, body);
        break;
    }
}

k_ref builder_run_scope(builder_body *body) {
    k_ref caller = k_job(NULL);
    builder_enter((builder_scope)k_parameter(), builder_context(caller), body);
    k_run_all();
    return caller;
}

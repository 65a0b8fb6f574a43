/* The operations of the core that only a coroutine can perform. */
#include "interpreter.h"

/* The block of a `suspend`: it offers the continuation to `resume`, and runs the body. */
static k_result suspension_block(void *data, const k_ref *arguments) {
    int index = (int)(intptr_t)data;
    int kind = fuzz_operation_at(index)->arguments[0];
    k_ref continuation =
        kind == FUZZ_INTERCEPTED ? k_must(k_intercepted(arguments[0])) : arguments[0];
    k_ref context = fuzz_world.has_contexts ? k_context_of(continuation) : NULL;
    fuzz_made *made = fuzz_record(&fuzz_world.continuations, index, continuation);
    if (kind == FUZZ_CANCELLABLE) {
        made->context = k_keep(context);
        k_must(k_invoke_on_cancellation(continuation, k_logger("cancellation-handler")));
    }
    fuzz_run_callback(index, context);
    return kind == FUZZ_RAW || kind == FUZZ_INTERCEPTED ? k_suspended() : k_return_unit();
}

static k_result suspend(int index, k_ref caller) {
    const kcts_lambda *block = k_lambda_with(suspension_block, (void *)(intptr_t)index);
    switch (fuzz_operation_at(index)->arguments[0]) {
    case FUZZ_SAFE:
        return K_TRY(safe, suspend_coroutine(block, caller));
    case FUZZ_CANCELLABLE:
        return K_TRY(cancellable, suspend_cancellable_coroutine(block, caller));
    default:
        return K_TRY(core, suspend_unintercepted_or_return(block, caller));
    }
}

static k_result as_unit(k_result result) {
    return k_is_value(result) ? k_return_unit() : result;
}

static k_ref block_of(const fuzz_site *site) {
    return k_scope_block(fuzz_body, .n = site->index, .data = site->outlet);
}

/* A switch to the same dispatcher leaves a marker in the JVM's context, which fails an emission. */
static k_result with_context(fuzz_site site) {
    k_ref element = fuzz_element(site.arguments[0]);
    if (element && site.outlet && !site.outlet->is_channel &&
        k_same(element, fuzz_interceptor_in(site.context)))
        site.outlet = NULL;
    return k_with_context(element, block_of(&site), site.caller);
}

k_result fuzz_call(const fuzz_site *site) {
    int index = site->index, first = site->arguments[0];
    k_ref caller = site->caller;
    const fuzz_made *job;
    switch (site->code) {
    case FUZZ_THROW:
        return fuzz_outcome(index, FUZZ_ERROR + first);
    case FUZZ_SUSPEND:
        return suspend(index, caller);
    case FUZZ_YIELD:
        return k_yield(caller);
    case FUZZ_DELAY:
        return fuzz_is_on_queue(site) ? k_delay(first, caller) : fuzz_skipped();
    case FUZZ_JOIN:
        job = fuzz_pick(&fuzz_world.jobs, first, NULL);
        return job ? k_join(job->object, caller) : fuzz_skipped();
    case FUZZ_AWAIT:
        job = fuzz_pick(&fuzz_world.jobs, first, fuzz_is_deferred);
        return job ? k_await(job->object, caller) : fuzz_skipped();
    case FUZZ_ENSURE_ACTIVE:
        return as_unit(k_ensure_active(k_context_of(caller)));
    case FUZZ_SCOPE:
        if (first == FUZZ_SUPERVISOR)
            return k_supervisor_scope(block_of(site), caller);
        return k_coroutine_scope(block_of(site), caller);
    case FUZZ_WITH_CONTEXT:
        return with_context(*site);
    case FUZZ_TIMEOUT:
        if (!fuzz_is_on_queue(site))
            return fuzz_skipped();
        if (site->arguments[1])
            return k_with_timeout_or_null(first, block_of(site), caller);
        return k_with_timeout(first, block_of(site), caller);
    default: /* call and try */
        return k_invoke(&(k_function_spec){.body = fuzz_body, .n = index, .data = site->outlet},
                        NULL, caller);
    }
}

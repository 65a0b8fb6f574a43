/* The steps on coroutines and jobs. */
#include "steps.h"

static k_ref own_context(const host_running *step) {
    return k_context_of(step->caller);
}

static k_ref block_of(const host_running *step) {
    return host_inner_function(step, K_IN_SCOPE);
}

static k_result launch(const host_running *step) {
    k_ref context = step->a ? k_plus(own_context(step), step->a) : own_context(step);
    return K_TRY(builders, launch(context, (kcts_start)step->number, block_of(step)));
}

static k_result log_element(const host_running *step, k_ref key) {
    k_log_value(step->text, k_get(own_context(step), key));
    return k_return_unit();
}

static k_result await_all(const host_running *step) {
    return K_TRY(job_helpers, await_all(step->refs.items, step->refs.count, step->caller));
}

static k_result log_values(const host_running *step, k_ref list) {
    k_log_list(step->text, list);
    return k_return_unit();
}

static k_result cancel(k_ref job) {
    return host_unit_unless_thrown(K_TRY(jobs, cancel(job, NULL)));
}

STEP(stall, (void), k_suspend_cancellable(k_park, step->caller), 0)
STEP(call, (const char *kind, k_code code), k_return(k_calls(step->text, step->code)), .text = kind,
     .code = code)
STEP(launch, (k_ref context, kcts_start start, k_code code), launch(step), .a = context,
     .number = start, .code = code)
STEP(coroutine_scope, (k_code code), k_coroutine_scope(block_of(step), step->caller), .code = code)
STEP(supervisor_scope, (k_code code), k_supervisor_scope(block_of(step), step->caller),
     .code = code)
STEP(with_context, (k_ref context, k_code code),
     k_with_context(step->a, block_of(step), step->caller), .a = context, .code = code)
STEP(with_timeout, (int64_t milliseconds, k_code code),
     k_with_timeout(step->number, block_of(step), step->caller), .number = milliseconds,
     .code = code)
STEP(run_blocking, (k_ref context, k_code code), k_run_blocking(step->a, block_of(step)),
     .a = context, .code = code)
STEP(yield, (void), k_yield(step->caller), 0)
STEP(delay, (int64_t milliseconds), k_delay(step->number, step->caller), .number = milliseconds)
STEP(log_element, (const char *kind, k_ref key), log_element(step, step->a), .text = kind, .a = key)
STEP(log_dispatcher, (const char *kind), log_element(step, k_interceptor_key()), .text = kind)

STEP(cancel, (k_ref job), cancel(step->a), .a = job)
STEP(cancel_self, (void), cancel(k_get(own_context(step), k_job_key())), 0)
STEP(complete, (k_ref deferred, k_ref value),
     K_TRY(deferred, complete_with(step->a, k_return(step->b))), .a = deferred, .b = value)
STEP(join, (k_ref job), k_join(step->a, step->caller), .a = job)
STEP(await, (k_ref deferred), k_await(step->a, step->caller), .a = deferred)
STEP(await_all, (const char *kind, k_refs deferreds), host_call_then(step, await_all, log_values),
     .text = kind, .refs = deferreds)
STEP(join_all, (k_refs jobs),
     K_TRY(job_helpers, join_all(step->refs.items, step->refs.count, step->caller)), .refs = jobs)
STEP(await_cancellation, (void), K_TRY(job_helpers, await_cancellation(step->caller)), 0)
STEP(cancel_and_join, (k_ref job), K_TRY(job_helpers, cancel_and_join(step->a, step->caller)),
     .a = job)
STEP(delay_nanoseconds, (int64_t nanoseconds), K_TRY(durations, delay(step->number, step->caller)),
     .number = nanoseconds)
STEP(with_timeout_nanoseconds, (int64_t nanoseconds, k_code code),
     K_TRY(durations, with_timeout(step->number, block_of(step), step->caller)),
     .number = nanoseconds, .code = code)
STEP(interrupt, (k_ref thread), host_unit_unless_thrown(K_TRY(interruption, interrupt(step->a))),
     .a = thread)
STEP(has_name, (const char *name), K_TRY(naming, has_name(own_context(step), step->text)),
     .text = name)

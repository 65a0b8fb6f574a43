/* The steps on channels, select, Mutex and Semaphore. */
#include "steps.h"

static k_result receive_catching(const host_running *step) {
    return K_TRY(channels, receive_catching(step->a, step->caller));
}

static k_result log_channel_result(const host_running *step, k_ref result) {
    k_log_channel_result(step->text, result);
    return k_return_unit();
}

STEP(send, (k_ref channel, k_ref element), K_TRY(channels, send(step->a, step->b, step->caller)),
     .a = channel, .b = element)
STEP(receive, (k_ref channel), K_TRY(channels, receive(step->a, step->caller)), .a = channel)
STEP(receive_catching, (const char *kind, k_ref channel),
     host_call_then(step, receive_catching, log_channel_result), .text = kind, .a = channel)
STEP(try_send, (const char *kind, k_ref channel, k_ref element),
     log_channel_result(step, k_try_send(step->a, step->b)), .text = kind, .a = channel,
     .b = element)
STEP(try_receive, (const char *kind, k_ref channel),
     log_channel_result(step, k_try_receive(step->a)), .text = kind, .a = channel)
STEP(close, (k_ref channel, k_ref cause), k_try_close(step->a, step->b), .a = channel, .b = cause)
STEP(cancel_channel, (k_ref channel), host_unit_unless_thrown(k_cancel_channel(step->a, NULL)),
     .a = channel)
STEP(has_next, (k_ref iterator), K_TRY(channels, has_next(step->a, step->caller)), .a = iterator)
STEP(consume_each, (k_ref channel, k_code action),
     K_TRY(channels,
           consume_each(step->a, host_inner_function(step, K_IT | K_GIVES_UNIT), step->caller)),
     .a = channel, .code = action)
STEP(await_close, (k_code cleanup),
     K_TRY(produce,
           await_close(step->captured->receiver, host_inner_lambda(step, 0), step->caller)),
     .code = cleanup)

static k_result add_clauses(void *data, const k_ref *arguments) {
    host_running step = *(const host_running *)data;
    host_captured captured = *step.captured;
    captured.builder = arguments[0];
    step.captured = &captured;
    step.caller = NULL;
    return host_run_inner(&step);
}

static const kcts_lambda *clauses_of(const host_running *step) {
    return k_lambda_with(add_clauses, (void *)step);
}

#define CLAUSE(entry, shape, ...)                                                                  \
    K_TRY(select, entry(step->captured->builder, __VA_ARGS__, host_inner_function(step, shape)))

STEP(select, (k_code clauses), K_TRY(select, select(clauses_of(step), step->caller)),
     .code = clauses)
STEP(select_unbiased, (k_code clauses),
     K_TRY(select, select_unbiased(clauses_of(step), step->caller)), .code = clauses)
STEP(on_send, (k_ref channel, k_ref element, k_code block), CLAUSE(on_send, K_IT, step->a, step->b),
     .a = channel, .b = element, .code = block)
STEP(on_receive, (k_ref channel, k_code block), CLAUSE(on_receive, K_IT, step->a), .a = channel,
     .code = block)
STEP(on_receive_catching, (k_ref channel, k_code block), CLAUSE(on_receive_catching, K_IT, step->a),
     .a = channel, .code = block)
STEP(on_join, (k_ref job, k_code block), CLAUSE(on_join, 0, step->a), .a = job, .code = block)
STEP(on_await, (k_ref deferred, k_code block), CLAUSE(on_await, K_IT, step->a), .a = deferred,
     .code = block)
STEP(on_timeout, (int64_t milliseconds, k_code block), CLAUSE(on_timeout, 0, step->number),
     .number = milliseconds, .code = block)

STEP(lock, (k_ref mutex, k_ref owner), K_TRY(mutex, lock(step->a, step->b, step->caller)),
     .a = mutex, .b = owner)
STEP(try_lock, (k_ref mutex, k_ref owner), k_try_lock(step->a, step->b), .a = mutex, .b = owner)
STEP(unlock, (k_ref mutex, k_ref owner), host_unit_unless_thrown(k_unlock(step->a, step->b)),
     .a = mutex, .b = owner)
STEP(with_lock, (k_ref mutex, k_ref owner, k_code action),
     K_TRY(mutex, with_lock(step->a, step->b, host_inner_function(step, 0), step->caller)),
     .a = mutex, .b = owner, .code = action)
STEP(acquire, (k_ref semaphore), K_TRY(semaphore, acquire(step->a, step->caller)), .a = semaphore)
STEP(release, (k_ref semaphore), host_unit_unless_thrown(k_release_permit(step->a)), .a = semaphore)
STEP(with_permit, (k_ref semaphore, k_code action),
     K_TRY(semaphore, with_permit(step->a, host_inner_function(step, 0), step->caller)),
     .a = semaphore, .code = action)

/*
 * Straight-line code as data, for the cases that need many small suspend lambdas. One state machine
 * runs it: its label is the number of the step that it is in. So
 *
 *     k_flow(k_steps(s_emit(k_int(1)), s_log("between"), s_throw("error")))
 *
 * is `flow { emit(1); log("between"); throw failure("error") }`. A step that throws ends its block,
 * and a block has the value of its last step.
 */
#ifndef CASE_STEPS_H
#define CASE_STEPS_H

#include "machines.h"

typedef struct k_step k_step;

/* A row of steps, which ends at a NULL. */
typedef const k_step *const *k_code;
#define k_steps(...) k__steps((const k_step *const[]){__VA_ARGS__, NULL})
k_code k__steps(k_code steps);

/* A row of handles. */
typedef struct k_refs {
    const k_ref *items;
    size_t count;
} k_refs;
#define k_list(...) k__refs((k_ref[]){__VA_ARGS__}, sizeof((k_ref[]){__VA_ARGS__}) / sizeof(k_ref))
#define k_empty_list() ((k_refs){NULL, 0})
k_refs k__refs(const k_ref *items, size_t count);

/* In a step these stand for the receiver of the lambda around it, and for its two parameters. */
extern const k_ref k_this, k_it, k_other;

/* What a lambda is called with, and whether it gives Unit in place of its last value. */
enum k_shape {
    K_THIS = 1,
    K_IT = 2,
    K_OTHER = 4,
    K_GIVES_UNIT = 8,
    K_IN_SCOPE = 16 /* it has a CoroutineScope as its receiver, which leaves k_this as it was */
};

k_ref k_function_of(int shape, k_code code);
/* An ordinary lambda, whose steps cannot suspend. */
const kcts_lambda *k_lambda_of(int shape, k_code code);
/* Runs such steps here. */
void k_do(k_code code);

/* The steps have the names of what the twins call. */

/* Logging, and control. */
const k_step *s_log(const char *kind);
const k_step *s_log_value(const char *kind, k_ref value);
const k_step *s_log_cause(const char *kind, k_ref cause);
const k_step *s_log_number(const char *kind, k_ref number);
const k_step *s_log_channel_result(const char *kind, k_ref result);
/* Logs the outcome of the code, as k_log_ending does, and gives Unit. */
const k_step *s_log_ending(const char *kind, k_code code);
const k_step *s_value(k_ref value);
const k_step *s_throw(const char *name);
const k_step *s_rethrow(k_ref exception);
const k_step *s_finally(k_code code, k_code cleanup);
const k_step *s_repeat(int times, k_code code);
/* These compare with ===. */
const k_step *s_if_same(k_ref a, k_ref b, k_code code);
const k_step *s_is_same(k_ref a, k_ref b);
const k_step *s_differs(k_ref a, k_ref b);
/* a + b, of two integers. */
const k_step *s_sum(k_ref a, k_ref b);
/* Parks a cancellable continuation, for k_proceed. */
const k_step *s_stall(void);
const k_step *s_run_all(void);
const k_step *s_signal(const char *name);
const k_step *s_await_signal(const char *name);

/* Coroutines. The scope of s_launch is the context of the frame that it runs in. */
const k_step *s_call(const char *kind, k_code code);
const k_step *s_launch(k_ref context, kcts_start start, k_code code);
const k_step *s_coroutine_scope(k_code code);
const k_step *s_supervisor_scope(k_code code);
const k_step *s_with_context(k_ref context, k_code code);
const k_step *s_with_timeout(int64_t milliseconds, k_code code);
const k_step *s_run_blocking(k_ref context, k_code code);
const k_step *s_yield(void);
const k_step *s_delay(int64_t milliseconds);
/* Logs the element of the coroutine's context, or its interceptor. */
const k_step *s_log_element(const char *kind, k_ref key);
const k_step *s_log_dispatcher(const char *kind);

/* Jobs. */
const k_step *s_cancel(k_ref job);
const k_step *s_cancel_self(void);
const k_step *s_complete(k_ref deferred, k_ref value);
const k_step *s_join(k_ref job);
const k_step *s_await(k_ref deferred);
/* Logs each value of the List. */
const k_step *s_await_all(const char *kind, k_refs deferreds);
const k_step *s_join_all(k_refs jobs);
const k_step *s_await_cancellation(void);
const k_step *s_cancel_and_join(k_ref job);
const k_step *s_delay_nanoseconds(int64_t nanoseconds);
const k_step *s_with_timeout_nanoseconds(int64_t nanoseconds, k_code code);
const k_step *s_interrupt(k_ref thread);
const k_step *s_has_name(const char *name);
const k_step *s_log_thread_local(const char *kind);

/* Channels. */
const k_step *s_send(k_ref channel, k_ref element);
const k_step *s_receive(k_ref channel);
/* These three log their ChannelResult. */
const k_step *s_receive_catching(const char *kind, k_ref channel);
const k_step *s_try_send(const char *kind, k_ref channel, k_ref element);
const k_step *s_try_receive(const char *kind, k_ref channel);
const k_step *s_close(k_ref channel, k_ref cause);
const k_step *s_cancel_channel(k_ref channel);
const k_step *s_has_next(k_ref iterator);
const k_step *s_consume_each(k_ref channel, k_code action);
const k_step *s_await_close(k_code cleanup);

/* select, whose steps are its clauses. */
const k_step *s_select(k_code clauses);
const k_step *s_select_unbiased(k_code clauses);
const k_step *s_on_send(k_ref channel, k_ref element, k_code block);
const k_step *s_on_receive(k_ref channel, k_code block);
const k_step *s_on_receive_catching(k_ref channel, k_code block);
const k_step *s_on_join(k_ref job, k_code block);
const k_step *s_on_await(k_ref deferred, k_code block);
const k_step *s_on_timeout(int64_t milliseconds, k_code block);

/* Mutex and Semaphore. */
const k_step *s_lock(k_ref mutex, k_ref owner);
const k_step *s_try_lock(k_ref mutex, k_ref owner);
const k_step *s_unlock(k_ref mutex, k_ref owner);
const k_step *s_with_lock(k_ref mutex, k_ref owner, k_code action);
const k_step *s_acquire(k_ref semaphore);
const k_step *s_release(k_ref semaphore);
const k_step *s_with_permit(k_ref semaphore, k_code action);

/* Flows. */
const k_step *s_emit(k_ref value);
const k_step *s_collect(k_ref flow, k_code action);
const k_step *s_collect_latest(k_ref flow, k_code action);
/* `predicate` may be NULL. */
const k_step *s_first(k_ref flow, k_code predicate);
const k_step *s_emit_to(k_ref shared, k_ref value);
const k_step *s_try_emit(k_ref shared, k_ref value);
const k_step *s_set_value(k_ref state, k_ref value);
const k_step *s_update(k_ref state, k_code function);
/* Suspends in stateIn(scope), and then collects the state flow. */
const k_step *s_collect_state_in(k_ref flow, k_ref context, k_code action);

#endif

/* kotlinx.coroutines, as cases call it. A `caller` is the calling frame: f->self. */
#ifndef CASE_KOTLINX_H
#define CASE_KOTLINX_H

#include "machines.h"
#include "stdlib_layer.h"

/* cancellable, on-cancellation */

#define k_suspend_cancellable(block, caller)                                                       \
    K_TRY(cancellable, suspend_cancellable_coroutine(K__INLINE(block), caller))
#define k_cancel_continuation(continuation, cause) K_ASK(cancellable, cancel(continuation, cause))
#define k_invoke_on_cancellation(continuation, handler)                                            \
    K_TRY(cancellable, invoke_on_cancellation(continuation, handler))
#define k_resume_undispatched(continuation, dispatcher, result)                                    \
    K_TRY(cancellable, resume_undispatched(continuation, dispatcher, result))
#define k_resume_on_cancellation(continuation, value, handler)                                     \
    K_TRY(on_cancellation, resume(continuation, value, handler))
/* Logs those of active, completed and cancelled that hold, joined by commas, or `none`. */
void k_log_continuation_state(const char *kind, k_ref continuation);

/* dispatchers */

/* The closure's arguments are the context and the task; the block's is the context. */
k_ref k_dispatcher(k_block *is_dispatch_needed, k_closure *dispatch, void *data);
#define k_dispatch(to, context, task) K_TRY(dispatchers, dispatch(to, context, task))
#define k_run(task) K_TRY(dispatchers, run(task))
#define k_unconfined() K_GET(dispatchers, unconfined())
#define k_yield(caller) K_TRY(dispatchers, yield(caller))

/* delay, timeouts */

#define k_delay(milliseconds, caller) K_TRY(delay, delay(milliseconds, caller))
#define k_with_timeout(milliseconds, block, caller)                                                \
    K_TRY(timeouts, with_timeout(milliseconds, block, caller))
#define k_with_timeout_or_null(milliseconds, block, caller)                                        \
    K_TRY(timeouts, with_timeout_or_null(milliseconds, block, caller))

/* jobs */

#define k_job_key() K_GET(jobs, key())
#define k_job(parent) K_GET(jobs, job_new(parent))
#define k_supervisor_job(parent) K_GET(jobs, supervisor_new(parent))
#define k_non_cancellable() K_GET(jobs, non_cancellable())
#define k_exception_handler(handler) K_GET(jobs, exception_handler_new(handler))
/* A CoroutineExceptionHandler that logs the exception. */
k_ref k_logging_handler(const char *kind);
#define k_complete(job) K_ASK(jobs, complete(job, NULL))
#define k_complete_exceptionally(job, exception) K_ASK(jobs, complete(job, exception))
#define k_start(job) K_ASK(jobs, start(job))
#define k_cancel(job, cause) K_DO(jobs, cancel(job, cause))
#define k_join(job, caller) K_TRY(jobs, join(job, caller))
#define k_invoke_on_completion(job, handler) K_GET(jobs, invoke_on_completion(job, handler))
#define k_dispose(disposable) K_DO(jobs, dispose(disposable))
#define k_for_each_child(job, action) K_DO(jobs, for_each_child(job, action))
#define k_ensure_active(context) K_TRY(jobs, ensure_active(context))
/* As k_log_continuation_state. */
void k_log_job_state(const char *kind, k_ref job);

/* deferred */

#define k_deferred(parent) K_GET(deferred, deferred_new(parent))
#define k_complete_with(job, result) K_ASK(deferred, complete_with(job, result))
#define k_await(job, caller) K_TRY(deferred, await(job, caller))

/* builders */

/* A builder's block; other fields of k_function_spec follow the body by name. */
#define k_scope_block(...) k_function(__VA_ARGS__, .arity = 1)
#define k_launch(context, start, block) K_GET(builders, launch(context, start, block))
#define k_async(context, start, block) K_GET(builders, async(context, start, block))
#define k_coroutine_scope(block, caller) K_TRY(builders, coroutine_scope(block, caller))
#define k_supervisor_scope(block, caller) K_TRY(builders, supervisor_scope(block, caller))
#define k_with_context(context, block, caller) K_TRY(builders, with_context(context, block, caller))

/* executors, blocking, uncaught */

#define k_default_dispatcher() K_GET(executors, default_dispatcher())
#define k_single_thread() K_GET(executors, single_thread_new())
#define k_close(dispatcher) K_DO(executors, close(dispatcher))
#define k_run_blocking(context, block) K_TRY(blocking, run_blocking(context, block))
/* A case that installs a handler removes it, with NULL. */
#define k_install_uncaught(handler) K_DO(uncaught, install(handler))

/* subkeys, job-helpers, parallelism, pools, interruption, naming */

#define k_subkey(base, accepts) K_GET(subkeys, key_new(base, accepts))
#define k_polymorphic_element(name, key) k_named(name, K_GET(subkeys, element_new(key)))
#define k_cancel_children(job) K_TRY(job_helpers, cancel_children(job, NULL))
#define k_get_completed(job) K_TRY(job_helpers, get_completed(job))
#define k_get_completion_exception(job) K_TRY(job_helpers, get_completion_exception(job))
#define k_parent(job) K_GET(job_helpers, parent(job))
#define k_context_is_active(of) K_GET(job_helpers, is_active(of))
#define k_try_limited(of, limit) K_TRY(parallelism, limited(of, limit))
#define k_try_fixed_pool(size) K_TRY(pools, fixed_new(size))
#define k_io() K_GET(pools, io())
#define k_current_thread() K_GET(interruption, current_thread())
#define k_interrupted() K_GET(interruption, interrupted())
#define k_coroutine_name(name) K_GET(naming, name_new(name))

#endif

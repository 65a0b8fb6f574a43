/* The capabilities of kotlinx.coroutines. The other half of each entry is in kotlin/Kotlinx.kt. */
#include "jvm.h"
#include "tables.h"

ENTRY(cancellable_suspend_cancellable_coroutine, (const kcts_lambda *block, kcts_handle caller),
      ADDRESS(block), caller)
ENTRY(cancellable_cancel, (kcts_handle continuation, kcts_handle cause), continuation, cause)
ENTRY(cancellable_invoke_on_cancellation, (kcts_handle continuation, const kcts_lambda *handler),
      continuation, ADDRESS(handler))
ENTRY(cancellable_resume_undispatched,
      (kcts_handle continuation, kcts_handle dispatcher, kcts_result result), continuation,
      dispatcher, RESULT(result))
ENTRY(cancellable_is_active, (kcts_handle continuation), continuation)
ENTRY(cancellable_is_completed, (kcts_handle continuation), continuation)
ENTRY(cancellable_is_cancelled, (kcts_handle continuation), continuation)

const kcts_cancellable jni_cancellable = {
    .size = sizeof jni_cancellable,
    .suspend_cancellable_coroutine = cancellable_suspend_cancellable_coroutine,
    .cancel = cancellable_cancel,
    .invoke_on_cancellation = cancellable_invoke_on_cancellation,
    .resume_undispatched = cancellable_resume_undispatched,
    .is_active = cancellable_is_active,
    .is_completed = cancellable_is_completed,
    .is_cancelled = cancellable_is_cancelled,
};

ENTRY(on_cancellation_resume,
      (kcts_handle continuation, kcts_handle value, const kcts_lambda *on_cancellation),
      continuation, value, ADDRESS(on_cancellation))

const kcts_on_cancellation jni_on_cancellation = {
    .size = sizeof jni_on_cancellation,
    .resume = on_cancellation_resume,
};

ENTRY(dispatchers_dispatcher_new, (const kcts_dispatcher *dispatcher), ADDRESS(dispatcher))
ENTRY(dispatchers_run, (kcts_handle task), task)
ENTRY(dispatchers_unconfined, (void), NONE)
ENTRY(dispatchers_yield, (kcts_handle caller), caller)
ENTRY(dispatchers_dispatch, (kcts_handle dispatcher, kcts_handle context, kcts_handle task),
      dispatcher, context, task)

const kcts_dispatchers jni_dispatchers = {
    .size = sizeof jni_dispatchers,
    .dispatcher_new = dispatchers_dispatcher_new,
    .run = dispatchers_run,
    .unconfined = dispatchers_unconfined,
    .yield = dispatchers_yield,
    .dispatch = dispatchers_dispatch,
};

ENTRY(delay_dispatcher_new, (const kcts_dispatcher *dispatcher, const kcts_clock *clock),
      ADDRESS(dispatcher), ADDRESS(clock))
ENTRY(delay_delay, (int64_t milliseconds, kcts_handle caller), NUMBER(milliseconds), caller)

const kcts_delay jni_delay = {
    .size = sizeof jni_delay,
    .dispatcher_new = delay_dispatcher_new,
    .delay = delay_delay,
};

ENTRY(timeouts_with_timeout, (int64_t milliseconds, kcts_handle block, kcts_handle caller),
      NUMBER(milliseconds), block, caller)
ENTRY(timeouts_with_timeout_or_null, (int64_t milliseconds, kcts_handle block, kcts_handle caller),
      NUMBER(milliseconds), block, caller)

const kcts_timeouts jni_timeouts = {
    .size = sizeof jni_timeouts,
    .with_timeout = timeouts_with_timeout,
    .with_timeout_or_null = timeouts_with_timeout_or_null,
};

ENTRY(jobs_key, (void), NONE)
ENTRY(jobs_job_new, (kcts_handle parent), parent)
ENTRY(jobs_supervisor_new, (kcts_handle parent), parent)
ENTRY(jobs_non_cancellable, (void), NONE)
ENTRY(jobs_exception_handler_new, (const kcts_lambda *handler), ADDRESS(handler))
ENTRY(jobs_complete, (kcts_handle job, kcts_handle exception), job, exception)
ENTRY(jobs_start, (kcts_handle job), job)
ENTRY(jobs_cancel, (kcts_handle job, kcts_handle cause), job, cause)
ENTRY(jobs_join, (kcts_handle job, kcts_handle caller), job, caller)
ENTRY(jobs_invoke_on_completion, (kcts_handle job, const kcts_lambda *handler), job,
      ADDRESS(handler))
ENTRY(jobs_dispose, (kcts_handle disposable), disposable)
ENTRY(jobs_for_each_child, (kcts_handle job, const kcts_lambda *action), job, ADDRESS(action))
ENTRY(jobs_ensure_active, (kcts_handle context), context)
ENTRY(jobs_is_active, (kcts_handle job), job)
ENTRY(jobs_is_completed, (kcts_handle job), job)
ENTRY(jobs_is_cancelled, (kcts_handle job), job)

const kcts_jobs jni_jobs = {
    .size = sizeof jni_jobs,
    .key = jobs_key,
    .job_new = jobs_job_new,
    .supervisor_new = jobs_supervisor_new,
    .non_cancellable = jobs_non_cancellable,
    .exception_handler_new = jobs_exception_handler_new,
    .complete = jobs_complete,
    .start = jobs_start,
    .cancel = jobs_cancel,
    .join = jobs_join,
    .invoke_on_completion = jobs_invoke_on_completion,
    .dispose = jobs_dispose,
    .for_each_child = jobs_for_each_child,
    .ensure_active = jobs_ensure_active,
    .is_active = jobs_is_active,
    .is_completed = jobs_is_completed,
    .is_cancelled = jobs_is_cancelled,
};

ENTRY(deferred_deferred_new, (kcts_handle parent), parent)
ENTRY(deferred_complete_with, (kcts_handle deferred, kcts_result result), deferred, RESULT(result))
ENTRY(deferred_await, (kcts_handle deferred, kcts_handle caller), deferred, caller)

const kcts_deferred jni_deferred = {
    .size = sizeof jni_deferred,
    .deferred_new = deferred_deferred_new,
    .complete_with = deferred_complete_with,
    .await = deferred_await,
};

ENTRY(builders_launch, (kcts_handle context, kcts_start start, kcts_handle block), context,
      NUMBER(start), block)
ENTRY(builders_async, (kcts_handle context, kcts_start start, kcts_handle block), context,
      NUMBER(start), block)
ENTRY(builders_coroutine_scope, (kcts_handle block, kcts_handle caller), block, caller)
ENTRY(builders_supervisor_scope, (kcts_handle block, kcts_handle caller), block, caller)
ENTRY(builders_with_context, (kcts_handle context, kcts_handle block, kcts_handle caller), context,
      block, caller)

const kcts_builders jni_builders = {
    .size = sizeof jni_builders,
    .launch = builders_launch,
    .async = builders_async,
    .coroutine_scope = builders_coroutine_scope,
    .supervisor_scope = builders_supervisor_scope,
    .with_context = builders_with_context,
};

ENTRY(executors_default_dispatcher, (void), NONE)
ENTRY(executors_single_thread_new, (void), NONE)
ENTRY(executors_close, (kcts_handle dispatcher), dispatcher)

const kcts_executors jni_executors = {
    .size = sizeof jni_executors,
    .default_dispatcher = executors_default_dispatcher,
    .single_thread_new = executors_single_thread_new,
    .close = executors_close,
};

ENTRY(blocking_run_blocking, (kcts_handle context, kcts_handle block), context, block)

const kcts_blocking jni_blocking = {
    .size = sizeof jni_blocking,
    .run_blocking = blocking_run_blocking,
};

ENTRY(uncaught_install, (const kcts_lambda *handler), ADDRESS(handler))

const kcts_uncaught jni_uncaught = {
    .size = sizeof jni_uncaught,
    .install = uncaught_install,
};

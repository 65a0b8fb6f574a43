/* Warnings that you ask for with -DKONT_STRICT: a result that is dropped, and so leaks or hides an
 * exception, and a NULL where none is allowed. To drop a result on purpose, release it.
 * kont.h then includes this header, which declares the functions again. Since 1.1. */
#ifndef KONT_STRICT_H
#define KONT_STRICT_H

#include <kont.h>
#include <kont/debug.h>
#include <kont/routine.h>

/* The numbers are those of the parameters that may not be NULL, from 1. */
#define KONT__AGAIN(name, ...) KONT_API __typeof__(name) name __attribute__((__VA_ARGS__))
#define KONT__USE(name) KONT__AGAIN(name, warn_unused_result)
#define KONT__NONNULL(name, ...) KONT__AGAIN(name, nonnull(__VA_ARGS__))
#define KONT__USE_NONNULL(name, ...) KONT__AGAIN(name, warn_unused_result, nonnull(__VA_ARGS__))

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wredundant-decls"

/* builders.h */
KONT__USE_NONNULL(kont_launch, 1, 3, 4);
KONT__USE_NONNULL(kont_async, 1, 3, 4);
KONT__USE_NONNULL(kont_coroutine_scope, 1, 2);
KONT__USE_NONNULL(kont_supervisor_scope, 1, 2);
KONT__USE_NONNULL(kont_with_context, 1, 2, 3);
KONT__USE_NONNULL(kont_run_blocking, 1, 2);
KONT__USE(kont_current_thread);
KONT__USE_NONNULL(kont_thread_interrupt, 1);

/* cancellable.h */
KONT__USE_NONNULL(kont_suspend_cancellable_coroutine, 1, 2);
KONT__USE_NONNULL(kont_cancellable_is_active, 1);
KONT__USE_NONNULL(kont_cancellable_is_completed, 1);
KONT__USE_NONNULL(kont_cancellable_is_cancelled, 1);
KONT__USE_NONNULL(kont_cancellable_cancel, 1, 3);
KONT__USE_NONNULL(kont_invoke_on_cancellation, 1);
KONT__USE_NONNULL(kont_cancellable_resume, 1);
KONT__USE_NONNULL(kont_resume_undispatched, 1, 2);

/* channel.h */
KONT__USE_NONNULL(kont_channel_new, 4);
KONT__USE_NONNULL(kont_channel_send, 1, 3);
KONT__USE_NONNULL(kont_channel_receive, 1, 2);
KONT__USE_NONNULL(kont_channel_try_send, 1);
KONT__USE_NONNULL(kont_channel_try_receive, 1);
KONT__USE_NONNULL(kont_channel_receive_catching, 1, 2);
KONT__USE(kont_channel_result_is_success);
KONT__USE(kont_channel_result_is_closed);
KONT__USE(kont_channel_result_exception);
KONT__USE(kont_channel_result_value);
KONT__USE_NONNULL(kont_channel_close, 1, 3);
KONT__USE_NONNULL(kont_channel_cancel, 1);
KONT__USE_NONNULL(kont_channel_invoke_on_close, 1);
KONT__USE_NONNULL(kont_channel_is_closed_for_send, 1);
KONT__USE_NONNULL(kont_channel_is_closed_for_receive, 1);
KONT__USE_NONNULL(kont_channel_is_empty, 1);
KONT__USE_NONNULL(kont_channel_iterator_new, 1);
KONT__USE_NONNULL(kont_channel_has_next, 1, 2);
KONT__USE_NONNULL(kont_channel_next, 1);
KONT__USE_NONNULL(kont_channel_consume_each, 1, 2, 3);
KONT__USE_NONNULL(kont_produce, 1, 3, 4);
KONT__USE_NONNULL(kont_channel_await_close, 1, 3);

/* context.h */
KONT__USE(kont_empty_context);
KONT__USE(kont_element_new);
KONT__USE_NONNULL(kont_subkey_new, 2);
KONT__USE_NONNULL(kont_element_key, 1);
KONT__USE_NONNULL(kont_element_data, 1);
KONT__USE_NONNULL(kont_context_get, 1);
KONT__USE_NONNULL(kont_context_plus, 1, 2);
KONT__USE_NONNULL(kont_context_minus_key, 1);
KONT__USE_NONNULL(kont_context_fold, 1, 3);
KONT__USE_NONNULL(kont_context_equals, 1, 2);

/* continuation.h */
KONT__USE_NONNULL(kont_continuation_new, 2);
KONT__USE_NONNULL(kont_continuation_context, 1);
KONT__USE_NONNULL(kont_resume_with, 1);
KONT__USE_NONNULL(kont_frame_new, 1, 3);
KONT__USE_NONNULL(kont_frame_locals, 2);
KONT__USE(kont_frame_call);
KONT__USE_NONNULL(kont_check_restricted, 1);
KONT__USE_NONNULL(kont_suspend_unintercepted_or_return, 1, 2);
KONT__USE_NONNULL(kont_suspend_coroutine, 1, 2);

/* debug.h */
KONT__USE(kont_debug_live_objects);
KONT__USE_NONNULL(kont_debug_dump, 1);

/* delay.h */
KONT__USE_NONNULL(kont_delay, 2);
KONT__USE(kont_delay_millis);
KONT__USE_NONNULL(kont_with_timeout, 2, 3);
KONT__USE_NONNULL(kont_with_timeout_or_null, 2, 3);

/* dispatcher.h */
KONT__USE_NONNULL(kont_task_run, 1);
KONT__USE_NONNULL(kont_dispatcher_new, 1);
KONT__USE_NONNULL(kont_dispatcher_dispatch, 1, 2, 3);
KONT__USE(kont_dispatchers_unconfined);
KONT__USE(kont_dispatchers_default);
KONT__USE(kont_single_thread_context_new);
KONT__USE_NONNULL(kont_fixed_thread_pool_new, 2);
KONT__USE(kont_dispatchers_io);
KONT__USE_NONNULL(kont_limited_parallelism, 1, 3);
KONT__NONNULL(kont_dispatcher_close, 1);
KONT__USE_NONNULL(kont_yield, 1);

/* elements.h */
KONT__USE_NONNULL(kont_coroutine_name_new, 1);
KONT__USE_NONNULL(kont_coroutine_name, 1);
KONT__USE_NONNULL(kont_thread_element_new, 1);

/* equality.h */
KONT__USE_NONNULL(kont_equatable_new, 1);
KONT__USE_NONNULL(kont_equals, 3);

/* exception.h */
KONT__USE(kont_exception_new);
KONT__USE(kont_out_of_memory);
KONT__USE(kont_is_exception);
KONT__USE_NONNULL(kont_exception_kind_of, 1);
KONT__USE_NONNULL(kont_exception_is_cancellation, 1);
KONT__USE_NONNULL(kont_exception_message, 1);
KONT__USE_NONNULL(kont_exception_cause, 1);
KONT__USE_NONNULL(kont_exception_add_suppressed, 1, 2);
KONT__USE_NONNULL(kont_exception_suppressed, 1);
KONT__NONNULL(kont_exception_clear_suppressed, 1);

/* exception_handler.h */
KONT__USE_NONNULL(kont_exception_handler_new, 1);

/* flow.h */
KONT__USE(kont_flow_check);
KONT__USE_NONNULL(kont_emit, 1, 3);
KONT__USE_NONNULL(kont_flow_collect, 3);
KONT__USE_NONNULL(kont_flow_first, 3);
KONT__USE_NONNULL(kont_flow_collect_latest, 2, 3);
KONT__USE_NONNULL(kont_flow_launch_in, 2, 3);
KONT__USE_NONNULL(kont_flow_produce_in, 2, 3);
KONT__USE(kont_flow_new);
KONT__USE(kont_flow_of);
KONT__USE(kont_flow_transform);
KONT__USE(kont_flow_map);
KONT__USE(kont_flow_filter);
KONT__USE(kont_flow_on_each);
KONT__USE(kont_flow_take_while);
KONT__USE(kont_flow_take);
KONT__USE(kont_flow_cancellable);
KONT__USE(kont_flow_on_start);
KONT__USE(kont_flow_on_completion);
KONT__USE(kont_flow_catch);
KONT__USE(kont_flow_retry);
KONT__USE(kont_flow_retry_when);
KONT__USE(kont_flow_flat_map_concat);
KONT__USE(kont_channel_flow);
KONT__USE(kont_callback_flow);
KONT__USE_NONNULL(kont_channel_receive_as_flow, 1);
KONT__USE_NONNULL(kont_channel_consume_as_flow, 1);
KONT__USE_NONNULL(kont_flow_on, 2);
KONT__USE(kont_flow_buffer);
KONT__USE(kont_flow_conflate);
KONT__USE(kont_flow_merge);
KONT__USE(kont_flow_flat_map_merge);
KONT__USE(kont_flow_transform_latest);
KONT__USE(kont_flow_zip);
KONT__USE(kont_flow_combine);
KONT__USE(kont_flow_debounce);
KONT__USE(kont_flow_sample);
KONT__USE(kont_flow_timeout);

/* interceptor.h */
KONT__USE_NONNULL(kont_interceptor_new, 1);
KONT__USE_NONNULL(kont_wrapper_new, 1, 2);
KONT__USE_NONNULL(kont_intercepted, 1, 2);

/* job.h */
KONT__USE_NONNULL(kont_job_new, 2);
KONT__USE_NONNULL(kont_supervisor_job_new, 2);
KONT__USE_NONNULL(kont_completable_deferred_new, 2);
KONT__USE(kont_non_cancellable);
KONT__USE_NONNULL(kont_job_is_active, 1);
KONT__USE_NONNULL(kont_job_is_completed, 1);
KONT__USE_NONNULL(kont_job_is_cancelled, 1);
KONT__USE_NONNULL(kont_job_start, 1, 2);
KONT__USE_NONNULL(kont_job_cancel, 1);
KONT__USE_NONNULL(kont_job_complete, 1, 3);
KONT__USE_NONNULL(kont_job_invoke_on_completion, 1, 3);
KONT__USE_NONNULL(kont_job_children, 1);
KONT__USE_NONNULL(kont_job_join, 1, 2);
KONT__USE_NONNULL(kont_deferred_await, 1, 2);
KONT__USE_NONNULL(kont_ensure_active, 1);
KONT__USE_NONNULL(kont_context_is_active, 1);
KONT__USE_NONNULL(kont_job_parent, 1);
KONT__USE_NONNULL(kont_job_cancel_children, 1);
KONT__USE_NONNULL(kont_deferred_get_completed, 1);
KONT__USE_NONNULL(kont_deferred_get_completion_exception, 1);
KONT__USE_NONNULL(kont_job_cancel_and_join, 1, 2);
KONT__USE_NONNULL(kont_join_all, 3);
KONT__USE_NONNULL(kont_await_cancellation, 1);
KONT__USE_NONNULL(kont_await_all, 3);

/* routine.h */
KONT__USE_NONNULL(kont_routine_new, 1);
KONT__USE_NONNULL(kont_routine_call, 1, 4);

/* select.h */
KONT__USE_NONNULL(kont_select, 4);
KONT__USE_NONNULL(kont_select_unbiased, 4);

/* sequence.h */
KONT__USE_NONNULL(kont_iterator_new, 1);
KONT__USE_NONNULL(kont_sequence_iterator, 1, 2);
KONT__USE_NONNULL(kont_iterator_has_next, 1, 2);
KONT__USE_NONNULL(kont_iterator_next, 1);
KONT__USE_NONNULL(kont_sequence_yield, 1, 3);
KONT__USE_NONNULL(kont_sequence_yield_all, 1, 2, 3);
KONT__USE_NONNULL(kont_sequence_yield_all_sequence, 1, 2, 3);

/* shared_flow.h */
KONT__USE_NONNULL(kont_shared_flow_new, 4);
KONT__USE_NONNULL(kont_shared_flow_emit, 1, 3);
KONT__USE_NONNULL(kont_shared_flow_try_emit, 1, 3);
KONT__USE_NONNULL(kont_shared_flow_replay_cache, 1);
KONT__USE_NONNULL(kont_shared_flow_reset_replay_cache, 1);
KONT__USE_NONNULL(kont_shared_flow_subscription_count, 1);
KONT__USE(kont_flow_on_subscription);
KONT__USE_NONNULL(kont_state_flow_new, 2);
KONT__USE_NONNULL(kont_state_flow_value, 1);
KONT__USE_NONNULL(kont_state_flow_set, 1);
KONT__USE_NONNULL(kont_state_flow_compare_and_set, 1, 4);
KONT__USE_NONNULL(kont_state_flow_update, 1, 2);
KONT__USE_NONNULL(kont_flow_share_in, 2, 5);
KONT__USE_NONNULL(kont_flow_state_in, 2, 5);
KONT__USE_NONNULL(kont_flow_state_in_first, 2, 3);

/* start.h */
KONT__USE_NONNULL(kont_function_new, 1);
KONT__USE_NONNULL(kont_function_invoke, 1, 3);
KONT__USE_NONNULL(kont_start_unintercepted_or_return, 1, 3);
KONT__USE_NONNULL(kont_create_coroutine_unintercepted, 1, 3, 4);
KONT__USE_NONNULL(kont_create_coroutine, 1, 3, 4);
KONT__USE_NONNULL(kont_start_coroutine, 1, 3);

/* sync.h */
KONT__USE(kont_mutex_new);
KONT__USE_NONNULL(kont_mutex_lock, 1, 3);
KONT__USE_NONNULL(kont_mutex_try_lock, 1, 3);
KONT__USE_NONNULL(kont_mutex_unlock, 1);
KONT__USE_NONNULL(kont_mutex_is_locked, 1);
KONT__USE_NONNULL(kont_mutex_holds_lock, 1);
KONT__USE_NONNULL(kont_mutex_with_lock, 1, 3, 4);
KONT__USE_NONNULL(kont_semaphore_new, 3);
KONT__USE_NONNULL(kont_semaphore_acquire, 1, 2);
KONT__USE_NONNULL(kont_semaphore_try_acquire, 1);
KONT__USE_NONNULL(kont_semaphore_release, 1);
KONT__USE_NONNULL(kont_semaphore_available_permits, 1);
KONT__USE_NONNULL(kont_semaphore_with_permit, 1, 2, 3);

/* value.h */
KONT__USE(kont_box_new);
KONT__USE_NONNULL(kont_box_data, 1);

#pragma GCC diagnostic pop

#endif

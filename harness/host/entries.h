/*
 * X(capability, entry, kind of result, kinds of parameters...) for each entry that returns a
 * kcts_result. The kinds are in calls.h. A `caller` is a FRAME.
 */
#ifndef HOST_ENTRIES_H
#define HOST_ENTRIES_H

#define HOST_ENTRIES(X)                                                                            \
    X(core, unit, THE_UNIT)                                                                        \
    X(core, box, BOX, NUMBER)                                                                      \
    X(core, exception_new, EXCEPTION, EXCEPTION_KIND, TEXT, CAUSE)                                 \
    X(core, continuation_new, CONTINUATION, CONTEXT_OR_NULL, RESUMER)                              \
    X(core, resume_with, IGNORED, CONTINUATION, RESULT)                                            \
    X(core, frame_new, FRAME, MACHINE, FRAME)                                                      \
    X(core, frame_get, VALUE, FRAME, INDEX)                                                        \
    X(core, frame_set, IGNORED, FRAME, INDEX, VALUE)                                               \
    X(core, function_new, FUNCTION, CODE)                                                          \
    X(core, start_unintercepted_or_return, OUTCOME, FUNCTION, VALUE, CONTINUATION)                 \
    X(core, suspend_unintercepted_or_return, OUTCOME, BLOCK, FRAME)                                \
    X(exceptions, cause, CAUSE, EXCEPTION)                                                         \
    X(exceptions, suppressed, CAUSE, EXCEPTION, INDEX)                                             \
    X(exceptions, message, IGNORED, EXCEPTION, BUFFER, INDEX)                                      \
    X(exceptions, class_name, IGNORED, EXCEPTION, BUFFER, INDEX)                                   \
    X(equality, object_new, OBJECT, SUPPLIER)                                                      \
    X(equality, equals, BOOLEAN, VALUE, VALUE)                                                     \
    X(invoke, invoke, OUTCOME, FUNCTION, VALUE, VALUE, VALUE, FRAME)                               \
    X(start_with_parameter, start_unintercepted_or_return, OUTCOME, FUNCTION, VALUE, VALUE,        \
      CONTINUATION)                                                                                \
    X(create, create_coroutine_unintercepted, CONTINUATION, FUNCTION, VALUE, CONTINUATION)         \
    X(create, create_coroutine, CONTINUATION, FUNCTION, VALUE, CONTINUATION)                       \
    X(create, start_coroutine, IGNORED, FUNCTION, VALUE, CONTINUATION)                             \
    X(safe, suspend_coroutine, OUTCOME, BLOCK, FRAME)                                              \
    X(context, empty, CONTEXT)                                                                     \
    X(context, key_new, KEY)                                                                       \
    X(context, element_new, ELEMENT, KEY)                                                          \
    X(context, context_of, CONTEXT, CONTINUATION)                                                  \
    X(context, get, ELEMENT_OR_NULL, CONTEXT_OR_NULL, KEY)                                         \
    X(context, plus, CONTEXT, CONTEXT_OR_NULL, CONTEXT_OR_NULL)                                    \
    X(context, minus_key, CONTEXT, CONTEXT_OR_NULL, KEY)                                           \
    X(context, fold, VALUE, CONTEXT_OR_NULL, VALUE, OPERATION)                                     \
    X(context, equals, BOOLEAN, VALUE, VALUE)                                                      \
    X(interception, key, KEY)                                                                      \
    X(interception, interceptor_new, ELEMENT, INTERCEPTOR)                                         \
    X(interception, wrapper_new, CONTINUATION, CONTINUATION, WRAPPER)                              \
    X(interception, intercepted, CONTINUATION, CONTINUATION)                                       \
    X(probes, install, IGNORED, PROBES)                                                            \
    X(sequences, sequence, SEQUENCE, FUNCTION)                                                     \
    X(sequences, iterator, ITERATOR, FUNCTION)                                                     \
    X(sequences, iterator_of, ITERATOR, SEQUENCE)                                                  \
    X(sequences, iterator_new, ITERATOR, SUPPLIER, SUPPLIER)                                       \
    X(sequences, has_next, BOOLEAN, ITERATOR)                                                      \
    X(sequences, next, VALUE, ITERATOR)                                                            \
    X(sequences, yield, FINISH, SCOPE, VALUE, FRAME)                                               \
    X(sequences, yield_all, FINISH, SCOPE, ITERATOR, FRAME)                                        \
    X(sequences, yield_all_sequence, FINISH, SCOPE, SEQUENCE, FRAME)                               \
    X(cancellable, suspend_cancellable_coroutine, OUTCOME, BLOCK, FRAME)                           \
    X(cancellable, cancel, BOOLEAN, CONTINUATION, CAUSE)                                           \
    X(cancellable, invoke_on_cancellation, IGNORED, CONTINUATION, HANDLER)                         \
    X(cancellable, resume_undispatched, IGNORED, CONTINUATION, DISPATCHER, RESULT)                 \
    X(cancellable, is_active, BOOLEAN, CONTINUATION)                                               \
    X(cancellable, is_completed, BOOLEAN, CONTINUATION)                                            \
    X(cancellable, is_cancelled, BOOLEAN, CONTINUATION)                                            \
    X(on_cancellation, resume, IGNORED, CONTINUATION, VALUE, ON_CANCELLATION)                      \
    X(dispatchers, dispatcher_new, DISPATCHER, DISPATCH)                                           \
    X(dispatchers, run, IGNORED, TASK)                                                             \
    X(dispatchers, unconfined, DISPATCHER)                                                         \
    X(dispatchers, yield, FINISH, FRAME)                                                           \
    X(dispatchers, dispatch, IGNORED, DISPATCHER, CONTEXT_OR_NULL, TASK)                           \
    X(delay, dispatcher_new, DISPATCHER, DISPATCH, CLOCK)                                          \
    X(delay, delay, FINISH, NUMBER, FRAME)                                                         \
    X(timeouts, with_timeout, OUTCOME, NUMBER, FUNCTION, FRAME)                                    \
    X(timeouts, with_timeout_or_null, OUTCOME, NUMBER, FUNCTION, FRAME)                            \
    X(jobs, key, KEY)                                                                              \
    X(jobs, job_new, JOB, PARENT)                                                                  \
    X(jobs, supervisor_new, JOB, PARENT)                                                           \
    X(jobs, non_cancellable, JOB)                                                                  \
    X(jobs, exception_handler_new, ELEMENT, EXCEPTION_HANDLER)                                     \
    X(jobs, complete, BOOLEAN, JOB, CAUSE)                                                         \
    X(jobs, start, BOOLEAN, JOB)                                                                   \
    X(jobs, cancel, IGNORED, JOB, CANCELLATION)                                                    \
    X(jobs, join, FINISH, JOB, FRAME)                                                              \
    X(jobs, invoke_on_completion, DISPOSABLE, JOB, HANDLER)                                        \
    X(jobs, dispose, IGNORED, DISPOSABLE)                                                          \
    X(jobs, for_each_child, IGNORED, JOB, VISITOR)                                                 \
    X(jobs, ensure_active, IGNORED, CONTEXT_OR_NULL)                                               \
    X(jobs, is_active, BOOLEAN, JOB)                                                               \
    X(jobs, is_completed, BOOLEAN, JOB)                                                            \
    X(jobs, is_cancelled, BOOLEAN, JOB)                                                            \
    X(deferred, deferred_new, JOB, PARENT)                                                         \
    X(deferred, complete_with, BOOLEAN, JOB, RESULT)                                               \
    X(deferred, await, OUTCOME, JOB, FRAME)                                                        \
    X(builders, launch, JOB, CONTEXT_OR_NULL, START, FUNCTION)                                     \
    X(builders, async, JOB, CONTEXT_OR_NULL, START, FUNCTION)                                      \
    X(builders, coroutine_scope, OUTCOME, FUNCTION, FRAME)                                         \
    X(builders, supervisor_scope, OUTCOME, FUNCTION, FRAME)                                        \
    X(builders, with_context, OUTCOME, CONTEXT_OR_NULL, FUNCTION, FRAME)                           \
    X(executors, default_dispatcher, DISPATCHER)                                                   \
    X(executors, single_thread_new, DISPATCHER)                                                    \
    X(executors, close, IGNORED, DISPATCHER)                                                       \
    X(blocking, run_blocking, VALUE, CONTEXT_OR_NULL, FUNCTION)                                    \
    X(uncaught, install, IGNORED, LAST_RESORT)                                                     \
    X(subkeys, key_new, KEY, KEY, ACCEPTS)                                                         \
    X(subkeys, element_new, ELEMENT, KEY)                                                          \
    X(lists, for_each, IGNORED, ELEMENTS, CONSUMER)                                                \
    X(job_helpers, await_all, OUTCOME, HANDLES, INDEX, FRAME)                                      \
    X(job_helpers, join_all, FINISH, HANDLES, INDEX, FRAME)                                        \
    X(job_helpers, await_cancellation, FINISH, FRAME)                                              \
    X(job_helpers, cancel_and_join, FINISH, JOB, FRAME)                                            \
    X(job_helpers, cancel_children, IGNORED, JOB, CANCELLATION)                                    \
    X(job_helpers, get_completed, VALUE, JOB)                                                      \
    X(job_helpers, get_completion_exception, CAUSE, JOB)                                           \
    X(job_helpers, parent, PARENT, JOB)                                                            \
    X(job_helpers, is_active, BOOLEAN, CONTEXT_OR_NULL)                                            \
    X(durations, delay, FINISH, NUMBER, FRAME)                                                     \
    X(durations, with_timeout, OUTCOME, NUMBER, FUNCTION, FRAME)                                   \
    X(parallelism, limited, DISPATCHER, DISPATCHER, NUMBER)                                        \
    X(pools, fixed_new, DISPATCHER, NUMBER)                                                        \
    X(pools, io, DISPATCHER)                                                                       \
    X(interruption, current_thread, THREAD)                                                        \
    X(interruption, interrupt, IGNORED, THREAD)                                                    \
    X(interruption, interrupted, BOOLEAN)                                                          \
    X(naming, name_new, ELEMENT, TEXT)                                                             \
    X(naming, has_name, BOOLEAN, CONTEXT_OR_NULL, TEXT)                                            \
    X(thread_elements, element_new, ELEMENT, KEY, UPDATE_THREAD, RESTORE_THREAD)                   \
    X(channels, channel_new, CHANNEL, NUMBER, OVERFLOW, CONSUMER)                                  \
    X(channels, send, FINISH, CHANNEL, VALUE, FRAME)                                               \
    X(channels, receive, OUTCOME, CHANNEL, FRAME)                                                  \
    X(channels, try_send, VALUE, CHANNEL, VALUE)                                                   \
    X(channels, try_receive, VALUE, CHANNEL)                                                       \
    X(channels, receive_catching, OUTCOME, CHANNEL, FRAME)                                         \
    X(channels, close, BOOLEAN, CHANNEL, CAUSE)                                                    \
    X(channels, cancel, IGNORED, CHANNEL, CANCELLATION)                                            \
    X(channels, invoke_on_close, IGNORED, CHANNEL, HANDLER)                                        \
    X(channels, is_closed_for_send, BOOLEAN, CHANNEL)                                              \
    X(channels, is_closed_for_receive, BOOLEAN, CHANNEL)                                           \
    X(channels, is_empty, BOOLEAN, CHANNEL)                                                        \
    X(channels, iterator, ITERATOR, CHANNEL)                                                       \
    X(channels, has_next, OUTCOME, ITERATOR, FRAME)                                                \
    X(channels, next, VALUE, ITERATOR)                                                             \
    X(channels, consume_each, FINISH, CHANNEL, FUNCTION, FRAME)                                    \
    X(channels, result_is_success, BOOLEAN, VALUE)                                                 \
    X(channels, result_is_closed, BOOLEAN, VALUE)                                                  \
    X(channels, result_value, VALUE, VALUE)                                                        \
    X(channels, result_exception, CAUSE, VALUE)                                                    \
    X(produce, produce, CHANNEL, CONTEXT_OR_NULL, NUMBER, FUNCTION)                                \
    X(produce, await_close, FINISH, CHANNEL, CLEANUP, FRAME)                                       \
    X(select, select, OUTCOME, CLAUSES, FRAME)                                                     \
    X(select, select_unbiased, OUTCOME, CLAUSES, FRAME)                                            \
    X(select, on_send, IGNORED, BUILDER, CHANNEL, VALUE, FUNCTION)                                 \
    X(select, on_receive, IGNORED, BUILDER, CHANNEL, FUNCTION)                                     \
    X(select, on_receive_catching, IGNORED, BUILDER, CHANNEL, FUNCTION)                            \
    X(select, on_join, IGNORED, BUILDER, JOB, FUNCTION)                                            \
    X(select, on_await, IGNORED, BUILDER, JOB, FUNCTION)                                           \
    X(select, on_timeout, IGNORED, BUILDER, NUMBER, FUNCTION)                                      \
    X(mutex, mutex_new, MUTEX, FLAG)                                                               \
    X(mutex, lock, FINISH, MUTEX, VALUE, FRAME)                                                    \
    X(mutex, try_lock, BOOLEAN, MUTEX, VALUE)                                                      \
    X(mutex, unlock, IGNORED, MUTEX, VALUE)                                                        \
    X(mutex, is_locked, BOOLEAN, MUTEX)                                                            \
    X(mutex, holds_lock, BOOLEAN, MUTEX, OBJECT)                                                   \
    X(mutex, with_lock, OUTCOME, MUTEX, VALUE, FUNCTION, FRAME)                                    \
    X(semaphore, semaphore_new, SEMAPHORE, NUMBER, NUMBER)                                         \
    X(semaphore, acquire, FINISH, SEMAPHORE, FRAME)                                                \
    X(semaphore, try_acquire, BOOLEAN, SEMAPHORE)                                                  \
    X(semaphore, release, IGNORED, SEMAPHORE)                                                      \
    X(semaphore, available_permits, COUNT, SEMAPHORE)                                              \
    X(semaphore, with_permit, OUTCOME, SEMAPHORE, FUNCTION, FRAME)                                 \
    X(flows, flow, FLOW, FUNCTION)                                                                 \
    X(flows, flow_of, FLOW, HANDLES, INDEX)                                                        \
    X(flows, collect, FINISH, FLOW, FUNCTION, FRAME)                                               \
    X(flows, emit, FINISH, COLLECTOR, VALUE, FRAME)                                                \
    X(flows, first, OUTCOME, FLOW, FUNCTION_OR_NULL, FRAME)                                        \
    X(flows, launch_in, JOB, FLOW, CONTEXT_OR_NULL)                                                \
    X(flows, transform, FLOW, FLOW, FUNCTION)                                                      \
    X(flows, map, FLOW, FLOW, FUNCTION)                                                            \
    X(flows, filter, FLOW, FLOW, FUNCTION)                                                         \
    X(flows, on_each, FLOW, FLOW, FUNCTION)                                                        \
    X(flows, take, FLOW, FLOW, NUMBER)                                                             \
    X(flows, take_while, FLOW, FLOW, FUNCTION)                                                     \
    X(flows, cancellable, FLOW, FLOW)                                                              \
    X(flows, on_start, FLOW, FLOW, FUNCTION)                                                       \
    X(flows, on_completion, FLOW, FLOW, FUNCTION)                                                  \
    X(flows, catching, FLOW, FLOW, FUNCTION)                                                       \
    X(flows, retry, FLOW, FLOW, NUMBER, FUNCTION)                                                  \
    X(flows, retry_when, FLOW, FLOW, FUNCTION)                                                     \
    X(channel_flows, channel_flow, FLOW, FUNCTION)                                                 \
    X(channel_flows, callback_flow, FLOW, FUNCTION)                                                \
    X(channel_flows, flow_on, FLOW, FLOW, CONTEXT_OR_NULL)                                         \
    X(channel_flows, buffer, FLOW, FLOW, NUMBER, OVERFLOW)                                         \
    X(channel_flows, conflate, FLOW, FLOW)                                                         \
    X(channel_flows, receive_as_flow, FLOW, CHANNEL)                                               \
    X(channel_flows, consume_as_flow, FLOW, CHANNEL)                                               \
    X(channel_flows, produce_in, CHANNEL, FLOW, CONTEXT_OR_NULL)                                   \
    X(merged_flows, merge, FLOW, HANDLES, INDEX)                                                   \
    X(merged_flows, flat_map_concat, FLOW, FLOW, FUNCTION)                                         \
    X(merged_flows, flat_map_merge, FLOW, FLOW, NUMBER, FUNCTION)                                  \
    X(merged_flows, transform_latest, FLOW, FLOW, FUNCTION)                                        \
    X(merged_flows, collect_latest, FINISH, FLOW, FUNCTION, FRAME)                                 \
    X(merged_flows, zip, FLOW, FLOW, FLOW, FUNCTION)                                               \
    X(merged_flows, combine, FLOW, FLOW, FLOW, FUNCTION)                                           \
    X(timed_flows, debounce, FLOW, FLOW, NUMBER)                                                   \
    X(timed_flows, sample, FLOW, FLOW, NUMBER)                                                     \
    X(timed_flows, timeout, FLOW, FLOW, NUMBER)                                                    \
    X(shared_flows, shared_new, FLOW, NUMBER, NUMBER, OVERFLOW)                                    \
    X(shared_flows, emit, FINISH, FLOW, VALUE, FRAME)                                              \
    X(shared_flows, try_emit, BOOLEAN, FLOW, VALUE)                                                \
    X(shared_flows, replay_cache, ELEMENTS, FLOW)                                                  \
    X(shared_flows, reset_replay_cache, IGNORED, FLOW)                                             \
    X(shared_flows, subscription_count, FLOW, FLOW)                                                \
    X(shared_flows, on_subscription, FLOW, FLOW, FUNCTION)                                         \
    X(state_flows, state_new, FLOW, VALUE)                                                         \
    X(state_flows, value, VALUE, FLOW)                                                             \
    X(state_flows, set_value, IGNORED, FLOW, VALUE)                                                \
    X(state_flows, compare_and_set, BOOLEAN, FLOW, VALUE, VALUE)                                   \
    X(state_flows, update, IGNORED, FLOW, TRANSFORM)                                               \
    X(sharing, eagerly, STARTED)                                                                   \
    X(sharing, lazily, STARTED)                                                                    \
    X(sharing, while_subscribed, STARTED, NUMBER, NUMBER)                                          \
    X(sharing, share_in, FLOW, FLOW, CONTEXT_OR_NULL, STARTED, NUMBER)                             \
    X(sharing, state_in, FLOW, FLOW, CONTEXT_OR_NULL, STARTED, VALUE)                              \
    X(sharing, state_in_first, OUTCOME, FLOW, CONTEXT_OR_NULL, FRAME)

#endif

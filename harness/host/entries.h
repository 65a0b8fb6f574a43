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
    X(sequences, yield, OUTCOME, SCOPE, VALUE, FRAME)                                              \
    X(sequences, yield_all, OUTCOME, SCOPE, ITERATOR, FRAME)                                       \
    X(sequences, yield_all_sequence, OUTCOME, SCOPE, SEQUENCE, FRAME)                              \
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
    X(dispatchers, yield, OUTCOME, FRAME)                                                          \
    X(dispatchers, dispatch, IGNORED, DISPATCHER, CONTEXT_OR_NULL, TASK)                           \
    X(delay, dispatcher_new, DISPATCHER, DISPATCH, CLOCK)                                          \
    X(delay, delay, OUTCOME, NUMBER, FRAME)                                                        \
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
    X(jobs, join, OUTCOME, JOB, FRAME)                                                             \
    X(jobs, invoke_on_completion, DISPOSABLE, JOB, HANDLER)                                        \
    X(jobs, dispose, IGNORED, DISPOSABLE)                                                          \
    X(jobs, for_each_child, IGNORED, JOB, ACTION)                                                  \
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
    X(uncaught, install, IGNORED, LAST_RESORT)

#endif

/* kotlin.coroutines, as cases call it. A `caller` is the calling frame: f->self. */
#ifndef CASE_STDLIB_LAYER_H
#define CASE_STDLIB_LAYER_H

#include "values.h"

/* core */

/* A continuation that logs `completion` and its result. NULL is the empty context. */
k_ref k_completion(k_ref context);
k_ref k_continuation(k_ref context, k_result (*resume_with)(k_result result));
#define k_try_resume_with(continuation, result) K_TRY(core, resume_with(continuation, result))
#define k_resume_with(continuation, result) K_DO(core, resume_with(continuation, result))
#define k_resume(continuation, value) k_resume_with(continuation, k_return(value))
#define k_resume_with_exception(continuation, error) k_resume_with(continuation, k_throw(error))
#define k_start_unintercepted_or_return(function, receiver, completion)                            \
    K_TRY(core, start_unintercepted_or_return(function, receiver, completion))
#define k_suspend_unintercepted_or_return(block, caller)                                           \
    K_TRY(core, suspend_unintercepted_or_return(K__INLINE(block), caller))

/* A block for any suspension: it puts the continuation in a queue and returns the marker. */
k_result k_park(k_ref continuation);
/* Takes the continuation that has been parked longest. */
k_ref k_unpark(void);

/* exceptions */

#define k_cause(exception) K_GET(exceptions, cause(exception))
#define k_suppressed(exception, index) K_GET(exceptions, suppressed(exception, index))
/* Logs the message as a string. Only an observed case may. */
void k_log_message(const char *kind, k_ref exception);

/* equality */

#define k_try_equals(a, b) K_TRY(equality, equals(a, b))
/* Objects with an `equals` of their own: `liar` equals everything, and `touchy` throws `compared`
 * if it is asked. */
k_ref k_liar(void);
k_ref k_touchy(void);

/* invoke */

#define k_call_function(function, a, b, c, caller) K_TRY(invoke, invoke(function, a, b, c, caller))

/* start-with-parameter */

#define k_start_with_parameter(function, receiver, parameter, completion)                          \
    K_TRY(start_with_parameter,                                                                    \
          start_unintercepted_or_return(function, receiver, parameter, completion))

/* create */

#define k_create_coroutine_unintercepted(function, receiver, completion)                           \
    K_TRY(create, create_coroutine_unintercepted(function, receiver, completion))
#define k_create_coroutine(function, receiver, completion)                                         \
    K_TRY(create, create_coroutine(function, receiver, completion))
#define k_start_coroutine(function, receiver, completion)                                          \
    K_TRY(create, start_coroutine(function, receiver, completion))

/* safe */

#define k_suspend_coroutine(block, caller) K_TRY(safe, suspend_coroutine(K__INLINE(block), caller))

/* context */

#define k_empty_context() K_GET(context, empty())
#define k_key() K_GET(context, key_new())
#define k_element(name, key) k_named(name, K_GET(context, element_new(key)))
#define k_context_of(continuation) K_GET(context, context_of(continuation))
#define k_get(from, key) K_GET(context, get(from, key))
#define k_plus(left, right) K_GET(context, plus(left, right))
#define k_minus_key(from, key) K_GET(context, minus_key(from, key))
#define k_fold(over, initial, operation) K_TRY(context, fold(over, initial, operation))
#define k_equals(a, b) K_ASK(context, equals(a, b))

/* interception */

#define k_interceptor_key() K_GET(interception, key())
k_ref k_interceptor(k_block *intercept_continuation, k_block *release_intercepted_continuation);
/* Only for an interceptor to return. */
k_ref k_wrapper(k_ref wrapped, k_result (*resume_with)(k_ref wrapped, k_result result));
#define k_intercepted(continuation) K_TRY(interception, intercepted(continuation))

/* probes */

/* A case that installs probes removes them. */
void k_install_probes(k_block *created, k_block *resumed, k_block *suspended);
#define k_remove_probes() K_DO(probes, install(NULL))

/* sequences */

#define k_sequence(block) K_GET(sequences, sequence(block))
#define k_iterator(block) K_GET(sequences, iterator(block))
#define k_iterator_of(sequence) K_GET(sequences, iterator_of(sequence))
#define k_iterator_new(has_next, next) K_GET(sequences, iterator_new(has_next, next))
#define k_has_next(iterator) K_TRY(sequences, has_next(iterator))
#define k_next(iterator) K_TRY(sequences, next(iterator))
#define k_yield_value(scope, value, caller) K_TRY(sequences, yield(scope, value, caller))
#define k_yield_all(scope, iterator, caller) K_TRY(sequences, yield_all(scope, iterator, caller))
#define k_yield_all_sequence(scope, sequence, caller)                                              \
    K_TRY(sequences, yield_all_sequence(scope, sequence, caller))

/* The block of an inline function lives on the caller's stack. */
typedef struct k__block_lambda {
    kcts_lambda lambda;
    k_block *block;
} k__block_lambda;
k_result k__call_block(const kcts_lambda *self, const k_ref *arguments);
#define K__INLINE(block) (&(k__block_lambda){{sizeof(kcts_lambda), k__call_block}, block}.lambda)

#endif

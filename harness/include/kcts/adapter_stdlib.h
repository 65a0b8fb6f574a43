/* The capabilities of kotlin.coroutines beyond `core`. The conventions are in adapter.h. */
#ifndef KCTS_ADAPTER_STDLIB_H
#define KCTS_ADAPTER_STDLIB_H

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Capability `exceptions`: what an exception carries. */
typedef struct kcts_exceptions {
    size_t size;
    kcts_result (*cause)(kcts_handle exception);
    /* exception.suppressedExceptions.getOrNull(index) */
    kcts_result (*suppressed)(kcts_handle exception, size_t index);
    /* Writes the message as snprintf would; a null message is empty. */
    kcts_result (*message)(kcts_handle exception, char *buffer, size_t capacity);
    /* Writes the name of its class in the same way. It only explains failures. Since 1.1. */
    kcts_result (*class_name)(kcts_handle exception, char *buffer, size_t capacity);
} kcts_exceptions;

/* Capability `equality`, since 1.1: for a runtime whose values can have an `equals` of their own.
 */
typedef struct kcts_equality {
    size_t size;
    /* An object whose `equals` is this lambda, which takes no arguments. */
    kcts_result (*object_new)(const kcts_lambda *equals);
    /* a == b */
    kcts_result (*equals)(kcts_handle a, kcts_handle b);
} kcts_equality;

/* Capability `invoke`, since 1.1. It also promises that function_new accepts an arity of 3. */
typedef struct kcts_invoke {
    size_t size;
    /* function(a, b, c), a suspend call of any function value, whoever made it. Only as many
     * arguments count as its arity. */
    kcts_result (*invoke)(kcts_handle function, kcts_handle a, kcts_handle b, kcts_handle c,
                          kcts_handle caller);
} kcts_invoke;

/* Capability `start-with-parameter`: the standard library's internal third form. */
typedef struct kcts_start_with_parameter {
    size_t size;
    kcts_result (*start_unintercepted_or_return)(kcts_handle function, kcts_handle receiver,
                                                 kcts_handle parameter, kcts_handle completion);
} kcts_start_with_parameter;

/* Capability `create`. The receiver counts only if the function's arity is 1. */
typedef struct kcts_create {
    size_t size;
    kcts_result (*create_coroutine_unintercepted)(kcts_handle function, kcts_handle receiver,
                                                  kcts_handle completion);
    kcts_result (*create_coroutine)(kcts_handle function, kcts_handle receiver,
                                    kcts_handle completion);
    kcts_result (*start_coroutine)(kcts_handle function, kcts_handle receiver,
                                   kcts_handle completion);
} kcts_create;

/* Capability `safe`. */
typedef struct kcts_safe {
    size_t size;
    /* suspendCoroutine { block(continuation) } */
    kcts_result (*suspend_coroutine)(const kcts_lambda *block, kcts_handle caller);
} kcts_safe;

/* Capability `context`. An element is a context too. A returned context is never NULL. */
typedef struct kcts_context {
    size_t size;
    /* EmptyCoroutineContext */
    kcts_result (*empty)(void);
    kcts_result (*key_new)(void);
    /* An element that equals only itself. */
    kcts_result (*element_new)(kcts_handle key);
    /* continuation.context */
    kcts_result (*context_of)(kcts_handle continuation);
    kcts_result (*get)(kcts_handle context, kcts_handle key);
    kcts_result (*plus)(kcts_handle left, kcts_handle right);
    kcts_result (*minus_key)(kcts_handle context, kcts_handle key);
    /* context.fold(initial) { operation(accumulator, element) } */
    kcts_result (*fold)(kcts_handle context, kcts_handle initial, const kcts_lambda *operation);
    /* a == b */
    kcts_result (*equals)(kcts_handle a, kcts_handle b);
} kcts_context;

/* The methods of a ContinuationInterceptor. */
typedef struct kcts_interceptor {
    size_t size;
    /* Returns the continuation itself, or what wrapper_new made of it during this call. */
    kcts_result (*intercept_continuation)(const struct kcts_interceptor *self,
                                          kcts_handle continuation);
    kcts_result (*release_intercepted_continuation)(const struct kcts_interceptor *self,
                                                    kcts_handle wrapper);
} kcts_interceptor;

/* The resumeWith of an interceptor's wrapper. */
typedef struct kcts_wrapper {
    size_t size;
    kcts_result (*resume_with)(const struct kcts_wrapper *self, kcts_handle wrapped,
                               kcts_result result);
} kcts_wrapper;

/* Capability `interception`. */
typedef struct kcts_interception {
    size_t size;
    /* ContinuationInterceptor.Key */
    kcts_result (*key)(void);
    /* Returns a context element. */
    kcts_result (*interceptor_new)(const kcts_interceptor *interceptor);
    /* A continuation that holds `wrapped` and has its context. */
    kcts_result (*wrapper_new)(kcts_handle wrapped, const kcts_wrapper *wrapper);
    /* continuation.intercepted() */
    kcts_result (*intercepted)(kcts_handle continuation);
} kcts_interception;

/* The three debug probes. None throws. */
typedef struct kcts_probe_set {
    size_t size;
    /* Returns the completion for the coroutine to use. */
    kcts_result (*created)(const struct kcts_probe_set *self, kcts_handle completion);
    kcts_result (*resumed)(const struct kcts_probe_set *self, kcts_handle frame);
    kcts_result (*suspended)(const struct kcts_probe_set *self, kcts_handle frame);
} kcts_probe_set;

/* Capability `probes`. */
typedef struct kcts_probes {
    size_t size;
    /* For all threads; NULL removes them. Never called while a coroutine runs on another thread. */
    kcts_result (*install)(const kcts_probe_set *probes);
} kcts_probes;

/* Capability `sequences`. A block has arity 1: its receiver is the SequenceScope. */
typedef struct kcts_sequences {
    size_t size;
    /* sequence(block) */
    kcts_result (*sequence)(kcts_handle block);
    /* iterator(block) */
    kcts_result (*iterator)(kcts_handle block);
    /* sequence.iterator() */
    kcts_result (*iterator_of)(kcts_handle sequence);
    /* An Iterator whose two methods are these lambdas, which take no arguments. */
    kcts_result (*iterator_new)(const kcts_lambda *has_next, const kcts_lambda *next);
    kcts_result (*has_next)(kcts_handle iterator);
    kcts_result (*next)(kcts_handle iterator);
    kcts_result (*yield)(kcts_handle scope, kcts_handle value, kcts_handle caller);
    kcts_result (*yield_all)(kcts_handle scope, kcts_handle iterator, kcts_handle caller);
    kcts_result (*yield_all_sequence)(kcts_handle scope, kcts_handle sequence, kcts_handle caller);
} kcts_sequences;

#ifdef __cplusplus
}
#endif

#endif

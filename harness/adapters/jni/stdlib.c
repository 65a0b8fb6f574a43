/* The capabilities of kotlin.coroutines. The other half of each entry is in kotlin/Stdlib.kt. */
#include "jvm.h"
#include "tables.h"

#include <stdio.h>

static kcts_result write_text(jvm_method *method, kcts_handle exception, char *buffer,
                              size_t capacity) {
    kcts_result result = jvm_call(method, exception);
    if (result.outcome == KCTS_VALUE) {
        JNIEnv *env = jvm_env();
        const char *text = (*env)->GetStringUTFChars(env, (jstring)result.handle, NULL);
        if (!text) {
            jvm_fail(method->name, "ran out of memory");
        }
        snprintf(buffer, capacity, "%s", text);
        (*env)->ReleaseStringUTFChars(env, (jstring)result.handle, text);
    }
    return result;
}

static kcts_result exceptions_message(kcts_handle exception, char *buffer, size_t capacity) {
    static jvm_method method = {.name = __func__};
    return write_text(&method, exception, buffer, capacity);
}

static kcts_result exceptions_class_name(kcts_handle exception, char *buffer, size_t capacity) {
    static jvm_method method = {.name = __func__};
    return write_text(&method, exception, buffer, capacity);
}

ENTRY(exceptions_cause, (kcts_handle exception), exception)
ENTRY(exceptions_suppressed, (kcts_handle exception, size_t index), exception, NUMBER(index))

const kcts_exceptions jni_exceptions = {
    .size = sizeof jni_exceptions,
    .cause = exceptions_cause,
    .suppressed = exceptions_suppressed,
    .message = exceptions_message,
    .class_name = exceptions_class_name,
};

ENTRY(equality_object_new, (const kcts_lambda *equals), ADDRESS(equals))
ENTRY(equality_equals, (kcts_handle a, kcts_handle b), a, b)

const kcts_equality jni_equality = {
    .size = sizeof jni_equality,
    .object_new = equality_object_new,
    .equals = equality_equals,
};

ENTRY(invoke_invoke,
      (kcts_handle function, kcts_handle a, kcts_handle b, kcts_handle c, kcts_handle caller),
      function, a, b, c, caller)

const kcts_invoke jni_invoke = {.size = sizeof jni_invoke, .invoke = invoke_invoke};

ENTRY(start_with_parameter_start_unintercepted_or_return,
      (kcts_handle function, kcts_handle receiver, kcts_handle parameter, kcts_handle completion),
      function, receiver, parameter, completion)

const kcts_start_with_parameter jni_start_with_parameter = {
    .size = sizeof jni_start_with_parameter,
    .start_unintercepted_or_return = start_with_parameter_start_unintercepted_or_return,
};

ENTRY(create_create_coroutine_unintercepted,
      (kcts_handle function, kcts_handle receiver, kcts_handle completion), function, receiver,
      completion)
ENTRY(create_create_coroutine, (kcts_handle function, kcts_handle receiver, kcts_handle completion),
      function, receiver, completion)
ENTRY(create_start_coroutine, (kcts_handle function, kcts_handle receiver, kcts_handle completion),
      function, receiver, completion)

const kcts_create jni_create = {
    .size = sizeof jni_create,
    .create_coroutine_unintercepted = create_create_coroutine_unintercepted,
    .create_coroutine = create_create_coroutine,
    .start_coroutine = create_start_coroutine,
};

ENTRY(safe_suspend_coroutine, (const kcts_lambda *block, kcts_handle caller), ADDRESS(block),
      caller)

const kcts_safe jni_safe = {
    .size = sizeof jni_safe,
    .suspend_coroutine = safe_suspend_coroutine,
};

ENTRY(context_empty, (void), NONE)
ENTRY(context_key_new, (void), NONE)
ENTRY(context_element_new, (kcts_handle key), key)
ENTRY(context_context_of, (kcts_handle continuation), continuation)
ENTRY(context_get, (kcts_handle context, kcts_handle key), context, key)
ENTRY(context_plus, (kcts_handle left, kcts_handle right), left, right)
ENTRY(context_minus_key, (kcts_handle context, kcts_handle key), context, key)
ENTRY(context_fold, (kcts_handle context, kcts_handle initial, const kcts_lambda *operation),
      context, initial, ADDRESS(operation))
ENTRY(context_equals, (kcts_handle a, kcts_handle b), a, b)

const kcts_context jni_context = {
    .size = sizeof jni_context,
    .empty = context_empty,
    .key_new = context_key_new,
    .element_new = context_element_new,
    .context_of = context_context_of,
    .get = context_get,
    .plus = context_plus,
    .minus_key = context_minus_key,
    .fold = context_fold,
    .equals = context_equals,
};

ENTRY(interception_key, (void), NONE)
ENTRY(interception_interceptor_new, (const kcts_interceptor *interceptor), ADDRESS(interceptor))
ENTRY(interception_wrapper_new, (kcts_handle wrapped, const kcts_wrapper *wrapper), wrapped,
      ADDRESS(wrapper))
ENTRY(interception_intercepted, (kcts_handle continuation), continuation)

const kcts_interception jni_interception = {
    .size = sizeof jni_interception,
    .key = interception_key,
    .interceptor_new = interception_interceptor_new,
    .wrapper_new = interception_wrapper_new,
    .intercepted = interception_intercepted,
};

ENTRY(probes_install, (const kcts_probe_set *probes), ADDRESS(probes))

const kcts_probes jni_probes = {
    .size = sizeof jni_probes,
    .install = probes_install,
};

ENTRY(sequences_sequence, (kcts_handle block), block)
ENTRY(sequences_iterator, (kcts_handle block), block)
ENTRY(sequences_iterator_of, (kcts_handle sequence), sequence)
ENTRY(sequences_iterator_new, (const kcts_lambda *has_next, const kcts_lambda *next),
      ADDRESS(has_next), ADDRESS(next))
ENTRY(sequences_has_next, (kcts_handle iterator), iterator)
ENTRY(sequences_next, (kcts_handle iterator), iterator)
ENTRY(sequences_yield, (kcts_handle scope, kcts_handle value, kcts_handle caller), scope, value,
      caller)
ENTRY(sequences_yield_all, (kcts_handle scope, kcts_handle iterator, kcts_handle caller), scope,
      iterator, caller)
ENTRY(sequences_yield_all_sequence, (kcts_handle scope, kcts_handle sequence, kcts_handle caller),
      scope, sequence, caller)

const kcts_sequences jni_sequences = {
    .size = sizeof jni_sequences,
    .sequence = sequences_sequence,
    .iterator = sequences_iterator,
    .iterator_of = sequences_iterator_of,
    .iterator_new = sequences_iterator_new,
    .has_next = sequences_has_next,
    .next = sequences_next,
    .yield = sequences_yield,
    .yield_all = sequences_yield_all,
    .yield_all_sequence = sequences_yield_all_sequence,
};

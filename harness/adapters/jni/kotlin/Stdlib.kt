// The capabilities of adapter_stdlib.h.
@file:JvmName("Entries")
@file:JvmMultifileClass
@file:Suppress("UNCHECKED_CAST")

package kcts.jni

import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlin.coroutines.jvm.internal.probeSet

fun exceptions_cause(exception: Throwable): Any? = exception.cause

fun exceptions_suppressed(exception: Throwable, index: Long): Any? =
    exception.suppressedExceptions.getOrNull(index.toInt())

fun exceptions_message(exception: Throwable): Any? = exception.message ?: ""

fun exceptions_class_name(exception: Throwable): Any? = exception.javaClass.name

fun equality_object_new(equals: Long): Any? =
    object {
        override fun equals(other: Any?): Boolean = isTrue(lambda_call(equals))

        override fun hashCode(): Int = 0
    }

fun equality_equals(a: Any?, b: Any?): Any? = a == b

// On the JVM the continuation is a function's last parameter, and the marker is what it returns.
fun invoke_invoke(function: Function<*>, a: Any?, b: Any?, c: Any?, caller: Continuation<Any?>): Any? =
    when (function) {
        is Function1<*, *> -> (function as (Any?) -> Any?)(caller)
        is Function2<*, *, *> -> (function as (Any?, Any?) -> Any?)(a, caller)
        is Function3<*, *, *, *> -> (function as (Any?, Any?, Any?) -> Any?)(a, b, caller)
        else -> (function as (Any?, Any?, Any?, Any?) -> Any?)(a, b, c, caller)
    }

fun start_with_parameter_start_unintercepted_or_return(
    function: suspend Any?.(Any?) -> Any?,
    receiver: Any?,
    parameter: Any?,
    completion: Continuation<Any?>,
): Any? = function.startCoroutineUninterceptedOrReturn(receiver, parameter, completion)

fun create_create_coroutine_unintercepted(function: Function<*>, receiver: Any?, completion: Continuation<Any?>): Any? =
    if (function.isPlain()) {
        (function as Plain).createCoroutineUnintercepted(completion)
    } else {
        (function as WithReceiver).createCoroutineUnintercepted(receiver, completion)
    }

fun create_create_coroutine(function: Function<*>, receiver: Any?, completion: Continuation<Any?>): Any? =
    if (function.isPlain()) {
        (function as Plain).createCoroutine(completion)
    } else {
        (function as WithReceiver).createCoroutine(receiver, completion)
    }

fun create_start_coroutine(function: Function<*>, receiver: Any?, completion: Continuation<Any?>): Any? =
    if (function.isPlain()) {
        (function as Plain).startCoroutine(completion)
    } else {
        (function as WithReceiver).startCoroutine(receiver, completion)
    }

suspend fun safe_suspend_coroutine(block: Long): Any? = suspendCoroutine { lambda_call(block, it) }

fun context_empty(): Any? = EmptyCoroutineContext

fun context_key_new(): Any? = object : CoroutineContext.Key<CoroutineContext.Element> {}

fun context_element_new(key: CoroutineContext.Key<*>): Any? = object : AbstractCoroutineContextElement(key) {}

fun context_context_of(continuation: Continuation<*>): Any? = continuation.context

fun context_get(context: CoroutineContext?, key: CoroutineContext.Key<*>): Any? = context.orEmpty()[key]

fun context_plus(left: CoroutineContext?, right: CoroutineContext?): Any? = left.orEmpty() + right.orEmpty()

fun context_minus_key(context: CoroutineContext?, key: CoroutineContext.Key<*>): Any? = context.orEmpty().minusKey(key)

fun context_fold(context: CoroutineContext?, initial: Any?, operation: Long): Any? =
    context.orEmpty().fold(initial) { accumulator, element -> lambda_call(operation, accumulator, element) }

fun context_equals(a: CoroutineContext?, b: CoroutineContext?): Any? = a.orEmpty() == b.orEmpty()

fun interception_key(): Any? = ContinuationInterceptor.Key

fun interception_interceptor_new(interceptor: Long): Any? =
    object : ContinuationInterceptor {
        override val key: CoroutineContext.Key<*> = ContinuationInterceptor.Key

        override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T> =
            interceptor_intercept(interceptor, continuation) as Continuation<T>

        override fun releaseInterceptedContinuation(continuation: Continuation<*>) {
            interceptor_release(interceptor, continuation)
        }
    }

fun interception_wrapper_new(wrapped: Continuation<*>, wrapper: Long): Any? =
    Continuation<Any?>(wrapped.context) { wrapper_resume_with(wrapper, wrapped, it.getOrNull(), it.exceptionOrNull()) }

fun interception_intercepted(continuation: Continuation<*>): Any? = continuation.intercepted()

fun probes_install(probes: Long): Any? {
    probeSet = probes
    return Unit
}

fun sequences_sequence(block: suspend SequenceScope<Any?>.() -> Unit): Any? = sequence(block)

fun sequences_iterator(block: suspend SequenceScope<Any?>.() -> Unit): Any? = iterator(block)

fun sequences_iterator_of(sequence: Sequence<*>): Any? = sequence.iterator()

fun sequences_iterator_new(hasNext: Long, next: Long): Any? =
    object : Iterator<Any?> {
        override fun hasNext(): Boolean = isTrue(lambda_call(hasNext))

        override fun next(): Any? = lambda_call(next)
    }

fun sequences_has_next(iterator: Iterator<*>): Any? = iterator.hasNext()

fun sequences_next(iterator: Iterator<*>): Any? = iterator.next()

suspend fun SequenceScope<Any?>.sequences_yield(value: Any?) = yield(value)

suspend fun SequenceScope<Any?>.sequences_yield_all(iterator: Iterator<*>) = yieldAll(iterator)

suspend fun SequenceScope<Any?>.sequences_yield_all_sequence(sequence: Sequence<*>) = yieldAll(sequence)

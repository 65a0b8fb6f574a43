// needs: core interception
package kcts

import kotlin.coroutines.Continuation
import kotlin.coroutines.ContinuationInterceptor
import kotlin.coroutines.CoroutineContext

@Suppress("UNCHECKED_CAST")
fun interceptor(
    intercept: (Continuation<Any?>) -> Continuation<Any?>,
    release: (Continuation<*>) -> Unit,
): ContinuationInterceptor = object : ContinuationInterceptor {
    override val key: CoroutineContext.Key<*> get() = ContinuationInterceptor

    override fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T> =
        intercept(continuation as Continuation<Any?>)

    override fun releaseInterceptedContinuation(continuation: Continuation<*>) = release(continuation)
}

/** For an interceptor to return. */
fun wrapper(wrapped: Continuation<Any?>, resumeWith: (Result<Any?>) -> Unit): Continuation<Any?> =
    Continuation(wrapped.context, resumeWith)

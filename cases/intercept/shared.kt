// needs: core interception
package kcts.cases.intercept.shared

import kcts.*
import kotlin.coroutines.*

/** Logs `wrapper` and the result, and passes it on at once. */
fun loggingWrapper(frame: Continuation<Any?>): Continuation<Any?> = wrapper(frame) {
    logResult("wrapper", it)
    frame.resumeWith(it)
}

/** Logs `intercept` and `release`, each with what [wrap] made of the frame. */
fun loggingInterceptor(wrap: (Continuation<Any?>) -> Continuation<Any?> = ::loggingWrapper) = interceptor(
    intercept = { frame -> wrap(frame).also { log("intercept", it) } },
    release = { log("release", it) },
)

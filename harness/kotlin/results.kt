// needs: core
// Logs how a call or a coroutine ended, and keeps the continuations that wait.
package kcts

import kotlin.coroutines.Continuation
import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.intrinsics.COROUTINE_SUSPENDED

/** Logs `thrown ...` if there is an exception, and else `value ...` or `suspended`. */
fun logEither(kind: String, value: Any?, exception: Throwable?) {
    if (exception != null) logName(kind, "thrown ${describe(exception)}")
    else if (value === COROUTINE_SUSPENDED) logName(kind, "suspended")
    else logName(kind, "value ${describe(value)}")
}

fun logResult(kind: String, result: Result<Any?>) = logEither(kind, result.getOrNull(), result.exceptionOrNull())

/** Logs what the call returns or throws. It is inline, so a twin may suspend in it. */
inline fun logResult(kind: String, call: () -> Any?) {
    var returned: Any? = null
    var thrown: Throwable? = null
    try {
        returned = call.invoke()
    } catch (e: Throwable) {
        thrown = e
    }
    logEither(kind, returned, thrown)
}

/** Logs `returned` or `thrown ...`, for a call whose value means nothing. */
inline fun logOutcome(kind: String, call: () -> Unit) {
    var thrown: Throwable? = null
    try {
        call()
    } catch (e: Throwable) {
        thrown = e
    }
    if (thrown == null) logName(kind, "returned") else logEither(kind, null, thrown)
}

fun logMessage(kind: String, exception: Throwable) = log(kind, exception.message ?: "")

fun logFlags(kind: String, active: Boolean, completed: Boolean, cancelled: Boolean) {
    val flags = (if (active) ",active" else "") + (if (completed) ",completed" else "") +
        (if (cancelled) ",cancelled" else "")
    logName(kind, if (flags == "") "none" else flags.substring(1))
}

class LoggingCompletion(override val context: CoroutineContext) : Continuation<Any?> {
    override fun resumeWith(result: Result<Any?>) = logResult("completion", result)
}

/** A continuation that logs `completion` and its result. */
fun completion(context: CoroutineContext = EmptyCoroutineContext): Continuation<Any?> = LoggingCompletion(context)

/** For the block of any suspension: queues the continuation and returns the marker. */
@Suppress("UNCHECKED_CAST")
fun park(continuation: Continuation<*>): Any {
    locked { caseState.parked.add(continuation as Continuation<Any?>) }
    return COROUTINE_SUSPENDED
}

/** Takes the continuation that has been parked longest. */
fun unpark(): Continuation<Any?> = locked { caseState.parked.removeAt(0) }

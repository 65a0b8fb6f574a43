// needs: core
package kcts.cases.start

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** What the functions below do with their raw continuation, once they have logged their start. */
var step: (Continuation<Any?>) -> Any? = { park(it) }

suspend fun plain(): Any? {
    log("block")
    return suspendCoroutineUninterceptedOrReturn { step(it) }
}

suspend fun String?.withReceiver(): Any? {
    log("receiver", this)
    return suspendCoroutineUninterceptedOrReturn { step(it) }
}

suspend fun String.withParameter(parameter: String): Any? {
    log("receiver", this)
    log("parameter", parameter)
    return suspendCoroutineUninterceptedOrReturn { step(it) }
}

class HandWrittenPlain : suspend () -> Any? {
    override suspend fun invoke(): Any? = plain()
}

class HandWrittenReceiver : suspend (String) -> Any? {
    override suspend fun invoke(receiver: String): Any? = receiver.withReceiver()
}

class HandWrittenParameter : suspend (String, String) -> Any? {
    override suspend fun invoke(receiver: String, parameter: String): Any? =
        receiver.withParameter(parameter)
}

/**
 * Starts a function four times. It returns 1; it throws `early`; it suspends and is resumed with 2;
 * it suspends and is resumed with the exception `late`.
 */
fun withEveryEnding(start: () -> Unit) {
    step = { 1 }
    start()
    step = { throw failure("early") }
    start()
    step = { park(it) }
    start()
    unpark().resume(2)
    start()
    unpark().resumeWithException(failure("late"))
}

// needs: core create interception
package kcts.cases.intercept.starts

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun done(): Any? {
    log("block")
    return "done"
}

private suspend fun referent(): Any? = done()

private suspend fun String.referentOnReceiver(): Any? = done()

private class Plain : suspend () -> Any? {
    override suspend fun invoke(): Any? = done()
}

private class WithReceiver : suspend (String) -> Any? {
    override suspend fun invoke(receiver: String): Any? = done()
}

private fun watched() = completion(loggingInterceptor())

// case: intercept/or-return/start-itself-is-not-intercepted
fun startItselfIsNotIntercepted() =
    logResult("start") { suspend { done() }.startCoroutineUninterceptedOrReturn(watched()) }

// case: intercept/create-unintercepted/lambda
fun createUninterceptedLambda() = suspend { done() }.createCoroutineUnintercepted(watched()).resume(Unit)

// case: intercept/create-unintercepted/reference
fun createUninterceptedReference() = ::referent.createCoroutineUnintercepted(watched()).resume(Unit)

// case: intercept/create-unintercepted/then-intercepted
fun thenIntercepted() = Plain().createCoroutineUnintercepted(watched()).intercepted().resume(Unit)

// case: intercept/start/lambda
fun startLambda() = suspend { done() }.startCoroutine(watched())

// case: intercept/start/reference-with-receiver
fun referenceWithReceiver() = String::referentOnReceiver.startCoroutine("receiver", watched())

// case: intercept/start/hand-written
fun handWritten() = Plain().startCoroutine(watched())

// case: intercept/create/lambda-with-receiver
fun lambdaWithReceiver() {
    val block: suspend String.() -> Any? = { done() }
    block.createCoroutine("receiver", watched()).resume(Unit)
}

// case: intercept/create/reference
fun createReference() = ::referent.createCoroutine(watched()).resume(Unit)

// case: intercept/create/hand-written-with-receiver
fun handWrittenWithReceiver() {
    val function: suspend String.() -> Any? = WithReceiver()
    function.createCoroutine("receiver", watched()).resume(Unit)
}

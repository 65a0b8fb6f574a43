// needs: core interception
package kcts.cases.intercept.kinds

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun tailCall(): Any? = suspendCoroutineUninterceptedOrReturn { park(it.intercepted()) }

private suspend fun String.tailCallOnReceiver(): Any? = tailCall()

private class Plain : suspend () -> Any? {
    override suspend fun invoke(): Any? = tailCall()
}

private class WithReceiver : suspend (String) -> Any? {
    override suspend fun invoke(receiver: String): Any? = tailCall()
}

private fun plain(function: suspend () -> Any?) {
    logResult("start") { function.startCoroutineUninterceptedOrReturn(completion(loggingInterceptor())) }
    unpark().resume(7)
}

private fun withReceiver(function: suspend String.() -> Any?) {
    logResult("start") { function.startCoroutineUninterceptedOrReturn("receiver", completion(loggingInterceptor())) }
    unpark().resume(7)
}

// case: intercept/or-return/lambda
fun orReturnLambda() = plain { suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) } }

// case: intercept/or-return/reference
fun orReturnReference() = plain(::tailCall)

// case: intercept/or-return/hand-written
fun handWritten() = plain(Plain())

// case: intercept/or-return/lambda-with-receiver
fun lambdaWithReceiver() =
    withReceiver { suspendCoroutineUninterceptedOrReturn<Any?> { park(it.intercepted()) } }

// case: intercept/or-return/reference-with-receiver
fun referenceWithReceiver() = withReceiver(String::tailCallOnReceiver)

// case: intercept/or-return/hand-written-with-receiver
fun handWrittenWithReceiver() = withReceiver(WithReceiver())

// needs: core create interception
package kcts.cases.intercept.afterstart

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: intercept/start/wrapper-is-released-after-a-suspension
fun wrapperIsReleasedAfterASuspension() {
    suspend { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }.startCoroutine(completion(loggingInterceptor()))
    log("started")
    unpark().resume(7)
}

private suspend fun tailCall(): Any? = suspendCoroutineUninterceptedOrReturn { park(it.intercepted()) }

private suspend fun String.tailCallOnReceiver(): Any? = tailCall()

private fun quietlyIntercepted() = completion(interceptor(intercept = ::loggingWrapper, release = {}))

// case: intercept/start/tail-call-resumes-through-a-wrapper
fun tailCallResumesThroughAWrapper() {
    ::tailCall.startCoroutine(quietlyIntercepted())
    unpark().resume(7)
}

// case: intercept/start/tail-call-with-receiver-resumes-through-a-wrapper
fun tailCallWithReceiverResumesThroughAWrapper() {
    String::tailCallOnReceiver.startCoroutine("receiver", quietlyIntercepted())
    unpark().resume(7)
}

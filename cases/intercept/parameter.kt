// needs: core start-with-parameter interception
@file:Suppress("INVISIBLE_MEMBER", "INVISIBLE_REFERENCE")

package kcts.cases.intercept.parameter

import kcts.*
import kcts.cases.intercept.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private suspend fun String.tailCall(parameter: String): Any? =
    suspendCoroutineUninterceptedOrReturn { park(it.intercepted()) }

// case: intercept/or-return/reference-with-parameter
fun referenceWithParameter() {
    val function: suspend String.(String) -> Any? = String::tailCall
    logResult("start") { function.startCoroutineUninterceptedOrReturn("r", "p", completion(loggingInterceptor())) }
    unpark().resume(7)
}

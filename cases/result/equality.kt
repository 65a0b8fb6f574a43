// needs: core create safe sequences equality
package kcts.cases.result.equality

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumeParkedWith(value: Any) {
    logResult("equals") { value == Unit }
    suspend { suspendCoroutineUninterceptedOrReturn<Any?> { park(it) } }.startCoroutine(completion())
    unpark().resume(value)
}

// case: result/equals/after-a-suspension
fun equalsAfterASuspension() {
    resumeParkedWith(liar())
    resumeParkedWith(touchy())
}

private fun startWithBoth(function: suspend Any.() -> Any?) {
    logResult("start") { function.startCoroutineUninterceptedOrReturn(liar(), completion()) }
    logResult("start") { function.startCoroutineUninterceptedOrReturn(touchy(), completion()) }
}

// case: result/equals/returned-by-a-lambda
fun returnedByALambda() = startWithBoth { this }

private suspend fun Any.itself(): Any = this

// case: result/equals/returned-by-a-reference
fun returnedByAReference() = startWithBoth(Any::itself)

// case: result/equals/resumed-in-the-block
fun equalsResumedInTheBlock() = startWithBoth { suspendCoroutine<Any?> { it.resume(this) } }

// case: result/equals/yielded
fun equalsYielded() {
    logResult("next") { iterator { yield(liar()) }.next() }
    logResult("next") { iterator { yield(touchy()) }.next() }
}

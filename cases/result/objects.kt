// needs: core safe sequences
package kcts.cases.result.objects

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun resumedInTheBlock(block: (Continuation<Any?>) -> Unit) =
    logResult("start") { suspend { suspendCoroutine(block) }.startCoroutineUninterceptedOrReturn(completion()) }

// case: result/value/exception-resumed-in-the-block
fun exceptionResumedInTheBlock() = resumedInTheBlock { it.resume(failure("boom")) }

// case: result/value/continuation-resumed-with-itself
fun continuationResumedWithItself() = resumedInTheBlock { it.resume(named("safe", it)) }

private fun generatorOf(element: Any) = iterator<Any> { yield(element) }

// case: result/value/exception-and-iterator-are-yielded
fun exceptionAndIteratorAreYielded() {
    val inner = generatorOf(failure("boom"))
    logResult("exception") { inner.next() }
    logResult("iterator") { generatorOf(named("inner", inner)).next() }
}

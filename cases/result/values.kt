// needs: core
package kcts.cases.result.values

import kcts.*
import kcts.cases.result.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

// case: result/value/integers-arrive-unchanged
fun integers() {
    passThrough(Result.success(0))
    passThrough(Result.success(-1))
    passThrough(Result.success(Int.MAX_VALUE))
}

// case: result/value/object-keeps-its-identity
fun objectIdentity() = passThrough(Result.success(named("object", completion())))

// case: result/value/null-and-unit-are-two-values
fun nullAndUnit() {
    passThrough(Result.success(null))
    passThrough(Result.success(Unit))
}

// case: result/value/exception-resumed-as-value
fun exceptionResumed() = passThrough(Result.success(failure("boom")))

private fun returnAtOnce(value: Any?) {
    val block: suspend Any?.() -> Any? = { this }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(value, completion()) }
}

// case: result/value/exception-returned-as-value
fun exceptionReturned() = returnAtOnce(failure("boom"))

// case: result/marker/no-value-is-taken-for-it
fun markerLookalikes() {
    returnAtOnce(null)
    returnAtOnce(Unit)
    returnAtOnce(false)
    returnAtOnce(0)
    returnAtOnce("COROUTINE_SUSPENDED")
}

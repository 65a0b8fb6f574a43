// needs: core
package kcts.cases.frame.chain

import kcts.*
import kcts.cases.frame.*
import kotlin.coroutines.*

private suspend fun inner(): Int {
    val value = pause() as Int
    log("inner", value)
    return value + 1
}

private suspend fun middle(then: suspend (Result<Int>) -> Any?): Any? {
    val result = runCatching { inner() }
    logResult("middle", result)
    return then(result)
}

private fun startOuter(then: suspend (Result<Int>) -> Any?) = start {
    val result = runCatching { middle(then) }
    logResult("outer", result)
    result.getOrThrow()
}

// case: frame/chain/each-result-goes-to-the-caller
fun eachResultGoesToCaller() {
    startOuter { it.getOrThrow() + 1 }
    resumeParked(Result.success(1))
}

// case: frame/chain/exception-visits-every-frame
fun exceptionVisitsEveryFrame() {
    startOuter { it.getOrThrow() + 1 }
    resumeParked(Result.failure(failure("boom")))
}

// case: frame/chain/value-turns-into-exception
fun valueTurnsIntoException() {
    startOuter { throw failure("own") }
    resumeParked(Result.success(1))
}

// case: frame/chain/exception-turns-into-value
fun exceptionTurnsIntoValue() {
    startOuter { 0 }
    resumeParked(Result.failure(failure("boom")))
}

// case: frame/chain/stops-at-a-new-suspension
fun stopsAtNewSuspension() {
    startOuter { pause() }
    resumeParked(Result.success(1))
    resumeParked(Result.success(10))
}

// needs: core
package kcts.cases.machine

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Starts the block, and logs `start` with the outcome. */
fun start(block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion()) }

/** Suspends, and parks the raw continuation. */
suspend fun pause(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

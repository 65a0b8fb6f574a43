// needs: core delay
package kcts.cases.delay.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

/** Longer than any case runs. */
const val HOUR = 3_600_000L

/** Runs the block on this thread until it suspends, and logs `start`, and later `completion`. */
fun startDelaying(context: CoroutineContext, block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(context)) }

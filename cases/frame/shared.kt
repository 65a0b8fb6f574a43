// needs: core
package kcts.cases.frame

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*

/** Starts the block, and logs `start` with the outcome. */
fun start(completion: Continuation<Any?> = completion(), block: suspend () -> Any?) =
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion) }

/** Resumes the oldest parked continuation, and logs `resume` with the outcome. */
fun resumeParked(result: Result<Any?>) = logOutcome("resume") { unpark().resumeWith(result) }

/** Suspends, and parks the raw continuation. */
suspend fun pause(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

// needs: core threads
package kcts.cases.race.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.cancellation.CancellationException
import kotlin.coroutines.intrinsics.*

/** Runs the block on this thread until it suspends. Later it logs `completion`. */
fun startRacer(context: CoroutineContext = EmptyCoroutineContext, block: suspend () -> Any?): Result<Any?> =
    runCatching { block.startCoroutineUninterceptedOrReturn(completion(context)) }

/** [suspension] suspends in one of the two ways, with the block that it is given. */
fun resumeAgainstSuspension(suspension: suspend ((Continuation<Any?>) -> Unit) -> Any?) = race {
    var resumed = Result.success(Unit)
    val started = startRacer {
        suspension { continuation -> startRival { resumed = runCatching { continuation.resume(2) } } }
    }
    joinRival()
    logResult("start", started)
    logOutcome("resume") { resumed.getOrThrow() }
}

fun Race.resumeOnBothThreads(continuation: Continuation<Any?>) {
    var second = Result.success(Unit)
    startRival { second = runCatching { continuation.resume(2) } }
    val first = runCatching { continuation.resume(1) }
    joinRival()
    logOutcome("resume-1") { first.getOrThrow() }
    logOutcome("resume-2") { second.getOrThrow() }
}

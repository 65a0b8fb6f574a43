// needs: core cancellable dispatchers
package kcts.cases.cancellable.successive

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: cancellable/successive/first-has-no-hold-on-the-second
fun successiveFirstHasNoHoldOnTheSecond() {
    val block = suspend {
        logResult("call") { suspendCancellableCoroutine<Any?> { park(it) } }
        suspendCancellableCoroutine<Any?> { park(it) }
    }
    logResult("start") { block.startCoroutineUninterceptedOrReturn(completion(queueDispatcher("queue"))) }
    val first = unparkCancellable()
    first.invokeOnCancellation { log("first-handler", it) }
    first.resume(1)
    runAll()
    val second = unparkCancellable()
    second.invokeOnCancellation { log("second-handler", it) }
    logOutcome("stale-resume") { first.resume(2) }
    log("stale-cancel", first.cancel())
    log("cancel", second.cancel(failure("cause")))
    runAll()
    logContinuationState("first", first)
}

// needs: core context threads cancellable delay timeouts jobs executors blocking timers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.timeout.timers

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val SHORT = 2L

private suspend fun waitForEver(): Any? = suspendCancellableCoroutine { park(it) }

private fun timeOutOn(context: CoroutineContext, block: suspend CoroutineScope.() -> Any?) {
    val began = nanosNow()
    logResult("run-blocking") { runBlocking(context, block) }
    logWaited(began, SHORT.toInt())
}

// case: timeout/timers/expires-in-run-blocking
fun timersExpiresInRunBlocking() = timeOutOn(EmptyCoroutineContext) { withTimeout(SHORT) { waitForEver() } }

// case: timeout/timers/expires-on-single-thread
fun timersExpiresOnSingleThread() {
    val single = newSingleThreadContext("single")
    timeOutOn(single) { withTimeout(SHORT) { waitForEver() } }
    single.close()
}

// case: timeout/timers/or-null-expires-on-default
fun timersOrNullExpiresOnDefault() = timeOutOn(Dispatchers.Default) { withTimeoutOrNull(SHORT) { waitForEver() } }

// case: timeout/timers/largest-limit-does-not-expire
fun timersLargestLimitDoesNotExpire() = logResult("run-blocking") {
    runBlocking {
        withTimeout(Long.MAX_VALUE) {
            delay(SHORT)
            "result"
        }
    }
}

// case: timeout/timers/cancels-a-block-that-holds-the-loop
fun timersCancelsABlockThatHoldsTheLoop() = logResult("run-blocking") {
    runBlocking {
        withTimeout(SHORT) {
            Job(coroutineContext[Job]).invokeOnCompletion { signal("cancelled") }
            awaitSignal("cancelled")
            ensureActive()
        }
    }
}

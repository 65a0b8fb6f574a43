// needs: core context threads cancellable dispatchers delay timeouts jobs executors blocking timers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.timeout.timers

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private const val SHORT = 2L

private suspend fun waitForEver(): Any? = suspendCancellableCoroutine { park(it) }

private fun timeOutOn(context: CoroutineContext, block: suspend CoroutineScope.() -> Any?) {
    val began = nanosNow()
    logResult("run-blocking") { runBlocking(context, block) }
    logWaited(began, SHORT.toInt())
}

private fun withoutAThreadOfItsOwn(context: CoroutineContext) {
    var outcome: Any? = null
    val completion = Continuation<Any?>(context) { result ->
        outcome = result.exceptionOrNull() ?: result.getOrNull()
        signal("done")
    }
    val block = suspend { withTimeout(SHORT) { waitForEver() } }
    val began = nanosNow()
    val started = runCatching { block.startCoroutineUninterceptedOrReturn(completion) }
    if (started.getOrNull() !== COROUTINE_SUSPENDED) completion.resumeWith(started)
    awaitSignal("done")
    log("outcome", outcome)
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
            // A loop that keeps the time itself never cancels this, so it gives up in the end.
            val since = nanosNow()
            while (isActive && nanosNow() - since < 5000 * MILLISECOND) holdThread(1)
            ensureActive()
        }
    }
}

// case: timeout/timers/expires-without-a-dispatcher
fun timersExpiresWithoutADispatcher() = withoutAThreadOfItsOwn(EmptyCoroutineContext)

// case: timeout/timers/expires-on-unconfined
fun timersExpiresOnUnconfined() = withoutAThreadOfItsOwn(Dispatchers.Unconfined)

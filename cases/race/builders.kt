// needs: core context threads dispatchers jobs builders
package kcts.cases.race.builders

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun Race.endChildWhileCancelled(outcome: Result<Any?>): Job {
    val parent = Job()
    val stop = cancellation("stop")
    parent.invokeOnCompletion { log("parent-completed", it) }
    val child = CoroutineScope(parent + loggingHandler("reported")).launch(start = CoroutineStart.UNDISPATCHED) {
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }
    }
    val continuation = unpark()
    startRival { parent.cancel(stop) }
    continuation.resumeWith(outcome)
    joinRival()
    return child
}

private class RivalDispatcher(private val race: Race) : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = race.startRival { block.run() }
}

// case: race/builders/child-end-against-parent-cancel
fun buildersChildEndAgainstParentCancel() = race {
    logJobState("child", endChildWhileCancelled(Result.success(Unit)))
}

// case: race/builders/child-failure-against-parent-cancel
fun buildersChildFailureAgainstParentCancel() = race { endChildWhileCancelled(Result.failure(failure("error"))) }

// case: race/builders/with-context-against-suspension
fun buildersWithContextAgainstSuspension() = race {
    val dispatcher = RivalDispatcher(this)
    val started = startRacer { withContext(dispatcher) { 2 } }
    joinRival()
    logResult("start", started)
}

// case: race/builders/start-against-start
fun buildersStartAgainstStart() = race {
    val lazy = GlobalScope.launch(Dispatchers.Unconfined, CoroutineStart.LAZY) { log("body") }
    var rivalStarted = false
    startRival { rivalStarted = lazy.start() }
    val started = lazy.start()
    joinRival()
    log("start", started)
    log("rival-start", rivalStarted)
}

// case: race/builders/start-against-start-with-a-handler
fun buildersStartAgainstStartWithAHandler() = race {
    val lazy = GlobalScope.launch(Dispatchers.Unconfined, CoroutineStart.LAZY) { log("body") }
    lazy.invokeOnCompletion { log("completed", it) }
    var rivalStarted = false
    startRival { rivalStarted = lazy.start() }
    val started = lazy.start()
    joinRival()
    log("one-started", started != rivalStarted)
}

// case: race/builders/new-child-against-a-cancelled-parents-end
fun buildersNewChildAgainstACancelledParentsEnd() = race {
    val parent = Job()
    CoroutineScope(parent).launch(start = CoroutineStart.UNDISPATCHED) {
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }
    }
    val body = unpark()
    parent.cancel(cancellation("stop"))
    startRival { body.resume(Unit) }
    val child = Job(parent)
    joinRival()
    logJobState("child", child)
    logJobState("parent", parent)
}

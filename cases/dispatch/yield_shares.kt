// needs: core context threads cancellable dispatchers delay builders executors blocking timers
package kcts.cases.dispatch.yieldShares

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun beside(kind: String, context: CoroutineContext, parks: Boolean, wait: suspend () -> Unit) {
    var ended = false
    runBlocking(context) {
        launch(start = if (parks) CoroutineStart.UNDISPATCHED else CoroutineStart.DEFAULT) {
            wait()
            ended = true
        }
        var rounds = 0
        while (!ended) {
            if (parks && ++rounds == 3) onThread("thread1") { unpark().resume(Unit) }
            yield()
        }
    }
    log(kind, ended)
}

private fun besideEach(context: CoroutineContext) {
    beside("new", context, parks = false) {}
    beside("delayed", context, parks = false) { delay(1) }
    beside("resumed", context, parks = true) { stall() }
}

// case: dispatch/yield/shares-the-blocked-thread
fun yieldSharesTheBlockedThread() = besideEach(EmptyCoroutineContext)

// case: dispatch/yield/shares-a-single-thread
fun yieldSharesASingleThread() {
    val single = newSingleThreadContext("single")
    besideEach(single)
    single.close()
}

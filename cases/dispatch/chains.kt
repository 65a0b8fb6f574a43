// needs: core create safe cancellable dispatchers
package kcts.cases.dispatch.chains

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun <C> runChain(
    kind: String,
    length: Int,
    completion: Continuation<Unit>,
    wait: suspend ((C) -> Unit) -> Unit,
    wake: (C) -> Unit,
) {
    val waiting = ArrayList<C>()
    var woken = 0
    val link = suspend {
        runCatching { wait { waiting.add(it) } }
        if (++woken < length) wake(waiting[woken])
    }
    repeat(length) { link.startCoroutine(completion) }
    wake(waiting[0])
    log(kind, woken)
}

private fun runChains(dispatcher: CoroutineDispatcher, length: Int) {
    val completion = Continuation<Unit>(dispatcher) { it.getOrThrow() }
    val stop = cancellation("stop")
    var started = 0
    fun startLink() {
        suspend { if (++started < length) startLink() }.startCoroutine(completion)
    }
    startLink()
    log("started", started)
    runChain<Continuation<Unit>>("resumed", length, completion, { suspendCoroutine(it) }) { it.resume(Unit) }
    val waitCancellably: suspend ((CancellableContinuation<Unit>) -> Unit) -> Unit = { suspendCancellableCoroutine(it) }
    runChain("resumed-cancellable", length, completion, waitCancellably) { it.resume(Unit) }
    runChain("cancelled", length, completion, waitCancellably) { it.cancel(stop) }
}

private fun inEachWay(dispatcher: CoroutineDispatcher) {
    runChains(dispatcher, 3)
    runChains(dispatcher, 30000)
}

// case: dispatch/chains/unconfined
fun chainsUnconfined() = inEachWay(Dispatchers.Unconfined)

// case: dispatch/chains/dispatcher-that-is-not-needed
fun chainsDispatcherThatIsNotNeeded() = inEachWay(KeepingDispatcher { false })

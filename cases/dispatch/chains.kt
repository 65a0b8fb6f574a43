// needs: core create safe cancellable dispatchers
package kcts.cases.dispatch.chains

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private const val LINKS = 30000

private fun <C> runChain(
    kind: String,
    completion: Continuation<Unit>,
    wait: suspend ((C) -> Unit) -> Unit,
    wake: (C) -> Unit,
) {
    val waiting = ArrayList<C>()
    var woken = 0
    val link = suspend {
        runCatching { wait { waiting.add(it) } }
        if (++woken < LINKS) wake(waiting[woken])
    }
    repeat(LINKS) { link.startCoroutine(completion) }
    wake(waiting[0])
    log(kind, woken)
}

private fun inEachWay(dispatcher: CoroutineDispatcher) {
    val completion = Continuation<Unit>(dispatcher) { it.getOrThrow() }
    val stop = cancellation("stop")
    var started = 0
    fun startLink() {
        suspend { if (++started < LINKS) startLink() }.startCoroutine(completion)
    }
    startLink()
    log("started", started)
    runChain<Continuation<Unit>>("resumed", completion, { suspendCoroutine(it) }) { it.resume(Unit) }
    runChain<CancellableContinuation<Unit>>("resumed-cancellable", completion, { suspendCancellableCoroutine(it) }) {
        it.resume(Unit)
    }
    runChain<CancellableContinuation<Unit>>("cancelled", completion, { suspendCancellableCoroutine(it) }) {
        it.cancel(stop)
    }
}

// case: dispatch/chains/unconfined
fun chainsUnconfined() = inEachWay(Dispatchers.Unconfined)

// case: dispatch/chains/dispatcher-that-is-not-needed
fun chainsDispatcherThatIsNotNeeded() = inEachWay(KeepingDispatcher { false })

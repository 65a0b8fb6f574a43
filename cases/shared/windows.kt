// needs: core context interception dispatchers jobs builders flows shared-flows state-flows
package kcts.cases.shared.windows

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun callWithWindow(act: () -> Unit, call: suspend () -> Any?) {
    var pending: (() -> Unit)? = act
    fun actOnce() = pending?.also { pending = null }?.invoke()
    calls("call", interceptor({ it.also { actOnce() } }, {})) { call() }
    actOnce()
    runAll()
}

// case: shared/windows/room-comes-as-an-emitter-suspends
fun roomComesAsAnEmitterSuspends() {
    val flow = MutableSharedFlow<Int>(0, 1)
    gatherEvents()
    calls("slow") { flow.take(2).collect { log("got", it) } }
    runAll()
    flow.tryEmit(1)
    callWithWindow({ runAll() }) { flow.emit(2) }
    logGathered()
}

private fun valueFor(flow: MutableSharedFlow<Int>) = callWithWindow({ flow.tryEmit(1) }) { flow.first { it == 1 } }

// case: shared/windows/value-comes-as-a-subscriber-suspends
fun valueComesAsASubscriberSuspends() {
    valueFor(MutableSharedFlow(1))
    valueFor(MutableStateFlow(0))
}

// needs: core context dispatchers jobs builders flows shared-flows
package kcts.cases.shared.slots

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun leave(job: Job) {
    job.cancel()
    runAll()
}

// case: shared/slots/freed-one-waits-for-its-turn
fun freedOneWaitsForItsTurn() {
    val flow = MutableSharedFlow<Int>(0, 1)
    val parent = Job()
    fun subscribe(name: String) =
        CaseScope(scopeOf(parent)).launch(start = CoroutineStart.UNDISPATCHED) { flow.collect { log(name) } }
    leave(subscribe("alone"))
    val first = subscribe("a")
    subscribe("b")
    subscribe("c")
    leave(first)
    subscribe("d")
    flow.tryEmit(1)
    runAll()
    leave(parent)
}

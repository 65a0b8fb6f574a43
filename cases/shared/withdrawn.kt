// needs: core context dispatchers jobs builders flows shared-flows
package kcts.cases.shared.withdrawn

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: shared/withdrawn/by-the-first-subscriber
fun byTheFirstSubscriber() {
    val shared = MutableSharedFlow<Int>()
    val job = Job()
    val emitter = Job()
    val gate = Job()
    shared.onEach { emitter.cancel() }.launchIn(CaseScope(job + Dispatchers.Unconfined))
    shared.onSubscription { gate.join() }.onEach { log("got", it) }.launchIn(CaseScope(scopeOf(job)))
    runAll()
    calls("emit", scopeOf(emitter)) { shared.emit(1) }
    runAll()
    gate.complete()
    runAll()
    CaseScope(scopeOf(job)).launch { shared.emit(2) }
    runAll()
    job.cancel()
    runAll()
}

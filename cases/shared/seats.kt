// needs: core context dispatchers jobs flows shared-flows
package kcts.cases.shared.seats

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun comeAndGo(vararg steps: Int) {
    val shared = MutableSharedFlow<Unit>(0, 1)
    val job = Job()
    val subscribers = HashMap<Int, Job>()
    for (step in steps) {
        if (step > 0) subscribers[step] = shared.onEach { log("woke", step) }.launchIn(CaseScope(scopeOf(job)))
        else subscribers.getValue(-step).cancel()
        runAll()
    }
    shared.tryEmit(Unit)
    runAll()
    job.cancel()
    runAll()
}

// case: shared/seats/two-become-four
fun twoBecomeFour() = comeAndGo(1, 2, 3, 4, -1, 5)

// case: shared/seats/search-goes-on-while-one-stays
fun searchGoesOn() = comeAndGo(1, 2, 3, -1, -2, 4)

// case: shared/seats/search-starts-anew-when-all-have-left
fun searchStartsAnew() = comeAndGo(1, 2, 3, -1, -2, -3, 4, 5)

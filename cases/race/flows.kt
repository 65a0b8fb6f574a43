// needs: core context threads dispatchers jobs builders flows shared-flows state-flows
package kcts.cases.race.flows

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: race/flows/emit-against-an-arrival
fun emitAgainstAnArrival() = race {
    val shared = MutableSharedFlow<Int>(1, 1)
    gatherEvents()
    startRival { shared.tryEmit(1) }
    calls("collect") { shared.take(2).collect { log("got", it) } }
    joinRival()
    runAll()
    shared.tryEmit(2)
    runAll()
    logGathered()
}

// case: race/flows/unbuffered-emit-against-an-arrival
fun unbufferedEmitAgainstAnArrival() = race {
    val shared = MutableSharedFlow<Int>()
    gatherEvents()
    startRival { calls("emit") { shared.emit(1) } }
    calls("first") { shared.first() }
    joinRival()
    runAll()
    calls("next") { shared.emit(2) }
    runAll()
    logGathered()
}

// case: race/flows/emit-against-a-cancellation
fun emitAgainstACancellation() = race {
    val shared = MutableSharedFlow<Int>()
    val collector = calls("collect") { shared.collect { log("got", it) } }
    gatherEvents()
    startRival {
        collector.cancel()
        runAll()
    }
    calls("emit") { shared.emit(1) }
    joinRival()
    runAll()
    log("count", shared.subscriptionCount.value)
    logGathered()
}

// case: race/flows/update-against-update
fun updateAgainstUpdate() = race {
    val state = MutableStateFlow(0)
    startRival { state.update { it + 1 } }
    state.update { it + 10 }
    joinRival()
    log("value", state.value)
}

// case: race/flows/change-against-an-arrival
fun changeAgainstAnArrival() = race {
    val state = MutableStateFlow(0)
    startRival { state.value = 1 }
    calls("first") { state.first { it == 1 } }
    joinRival()
    runAll()
}

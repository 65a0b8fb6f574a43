// needs: core context dispatchers jobs builders flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.merge.cancelled

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: merge/cancelled/only-that-flow-ends
fun onlyThatFlowEnds() {
    val stops = flow<Int> { throw cancellation("stop") }
    val late = flow {
        yield()
        emit(1)
    }
    calls("merge") { merge(stops, late).collect { log("got", it) } }
    runAll()
    calls("flat-map-merge") { flowOf(stops, stops, late).flatMapMerge(2) { it }.collect { log("got", it) } }
    runAll()
}

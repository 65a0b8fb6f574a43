// needs: core context dispatchers jobs flows channel-flows channels merged-flows sharing
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.buffer.neighbours

import kcts.*
import kcts.cases.buffer.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun Flow<Int>.withElement(): Flow<Int> = flowOn(element("extra", CaseKey()))

private fun besideEachNeighbour(kind: String, producer: Flow<Int>.() -> Flow<Int>) {
    val same = queueDispatcher("same")
    val scope = scopeOf() + same
    measure(kind, measuredSource().producer().withElement(), scope)
    measure(kind, measuredSource().producer().flowOn(same), scope)
    measure(kind, measuredSource().producer().buffer(), scope)
    measure(kind, measuredSource().withElement().producer(), scope)
}

private class Sharer(val share: Flow<Int>.(CoroutineScope) -> Flow<Int>) {
    val same = queueDispatcher("same")

    fun measureHot(kind: String, flow: Flow<Int>) {
        val job = Job()
        val scope = scopeOf(job) + same
        measure(kind, flow.share(CaseScope(scope)), scope)
        job.cancel()
        runAll()
    }
}

private fun shareAfterEachNeighbour(share: Flow<Int>.(CoroutineScope) -> Flow<Int>) = with(Sharer(share)) {
    measureHot("element", measuredSource().withElement())
    measureHot("same", measuredSource().flowOn(same))
    measureHot("other", measuredSource().elsewhere())
    measureHot("default", measuredSource().elsewhere().buffer())
    measureHot("size-first", measuredSource().buffer(2).withElement())
    measureHot("size-last", measuredSource().elsewhere().buffer(2))
    measureHot("conflate", measuredSource().conflate().elsewhere())
}

// case: buffer/neighbours/builders-keep-the-default
fun buildersKeepTheDefault() {
    besideEachNeighbour("buffer") { buffer() }
    besideEachNeighbour("flow-on") { elsewhere() }
    besideEachNeighbour("channel-flow") { viaChannelFlow() }
    besideEachNeighbour("callback-flow") { viaCallbackFlow() }
}

// case: buffer/neighbours/merging-keeps-the-default
fun mergingKeepsTheDefault() {
    besideEachNeighbour("flat-map-merge") { flowOf(Unit).flatMapMerge(2) { this } }
    besideEachNeighbour("transform-latest") { let { up -> flowOf(Unit).transformLatest { up.collect { emit(it) } } } }
}

// case: buffer/neighbours/share-in-without-a-replay
fun shareInWithoutAReplay() = shareAfterEachNeighbour { shareIn(it, SharingStarted.Lazily, 0) }

// case: buffer/neighbours/share-in-with-a-replay
fun shareInWithAReplay() = shareAfterEachNeighbour { shareIn(it, SharingStarted.Lazily, 1) }

// case: buffer/neighbours/share-in-after-a-channel
fun shareInAfterAChannel() = with(Sharer { shareIn(it, SharingStarted.Lazily, 0) }) {
    measureHot("received", measuredSource().buffer(0).viaProduceIn())
    measureHot("element", measuredSource().buffer(0).viaProduceIn().withElement())
    measureHot("other", measuredSource().buffer(0).viaProduceIn().elsewhere())
    measureHot("consumed", measuredSource().buffer(0).produceIn(CaseScope(scopeOf())).consumeAsFlow())
}

// case: buffer/neighbours/state-in-holds-nothing-up
fun stateInHoldsNothingUp() = shareAfterEachNeighbour { stateIn(it, SharingStarted.Lazily, 0) }

// case: buffer/neighbours/default-after-a-hot-flow
fun defaultAfterAHotFlow() {
    val job = Job()
    val scope = CaseScope(scopeOf(job))
    fun hot() = measuredSource().buffer(0).shareIn(scope, SharingStarted.Lazily, 0)
    Sharer { shareIn(it, SharingStarted.Lazily, 0) }.measureHot("share-in", hot())
    measure("produce-in", hot().produceIn(scope).receiveAsFlow(), scope.coroutineContext)
    job.cancel()
    runAll()
}

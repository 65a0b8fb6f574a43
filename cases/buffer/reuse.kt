// needs: core context dispatchers jobs channels flows channel-flows
// A flow stays what it is, whatever has been made from it, and whoever has collected it.
package kcts.cases.buffer.reuse

import kcts.*
import kcts.cases.buffer.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** Gives the same flow, after three others have been made from it. */
private fun Flow<Int>.builtUpon() = apply {
    buffer(5)
    buffer(1, BufferOverflow.DROP_LATEST)
    conflate()
}

// case: buffer/reuse/fusion-leaves-the-buffer
fun fusionLeavesTheBuffer() {
    measure("buffer", measuredSource().buffer(2).builtUpon())
    measure("flow-on", measuredSource().flowOn(element("extra", CaseKey())).builtUpon())
    measure("channel-flow", measuredSource().viaChannelFlow().buffer(3).builtUpon())
}

// case: buffer/reuse/fusion-leaves-the-context
fun fusionLeavesTheContext() {
    val key = CaseKey()
    val block: suspend Any.() -> Unit = { log("sees", currentCoroutineContext()[key]) }
    val extra = element("extra", key)
    for (form in listOf(flow<Int>(block).buffer(1), flow<Int>(block).elsewhere(), channelFlow<Int>(block))) {
        form.flowOn(extra).launchIn(CaseScope(scopeOf()))
        runAll()
        form.launchIn(CaseScope(scopeOf()))
        runAll()
    }
}

// case: buffer/reuse/flow-on-asks-each-collector
fun flowOnAsksEachCollector() {
    val same = queueDispatcher("same")
    val scopes = listOf(scopeOf() + same, scopeOf())
    for (first in 0..1) {
        val flow = flow {
            emit(1)
            log("emitted")
        }.flowOn(same)
        for (turn in 0..1) {
            val work = Job()
            flow.onEach { work.join() }.launchIn(CaseScope(scopes[(first + turn) % 2]))
            runAll()
            log("busy")
            work.complete()
            runAll()
        }
    }
}

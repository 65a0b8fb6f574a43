// needs: core context cancellable dispatchers delay jobs builders channels produce flows channel-flows merged-flows timed-flows shared-flows state-flows
// What a collection leaves of a source that outlives it, whatever operator is in the way.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.flow.sources

import kcts.*
import kcts.cases.flow.shared.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** It gives a 1, and then waits. */
private class Source(val flow: Flow<Int>, val whatIsLeft: () -> String)

private fun freeIf(isFree: Boolean) = if (isFree) "free" else "held"

private fun channelOfOne() = Channel<Int>(Channel.UNLIMITED).apply { trySend(1) }

private fun fromChannel(asFlow: Channel<Int>.() -> Flow<Int>): Source {
    val channel = channelOfOne()
    return Source(channel.asFlow()) {
        if (channel.trySend(2).isClosed) return@Source "closed"
        runAll()
        freeIf(channel.tryReceive().isSuccess)
    }
}

private fun fromCallback(): Source {
    val callback = Job()
    return Source(callbackFlow { send(1); awaitClose { callback.cancel() } }) { freeIf(callback.isCancelled) }
}

private fun fromHot(hot: MutableSharedFlow<Int>) = Source(hot) { freeIf(hot.subscriptionCount.value == 0) }

private fun fromShared() = fromHot(MutableSharedFlow<Int>(1).apply { tryEmit(1) })

/** Its failure goes no further. */
private fun start(flow: Flow<Any?>): Job = flow.catch { }.launchIn(CaseScope(timedScopeOf())).also { passAPeriod() }

/** The collector stops, fails, and is cancelled. */
private fun collectorLeaves(newSource: () -> Source) {
    for (operator in everyOperator()) {
        val sources = List(3) { newSource() }
        start(operator.through(sources[0].flow).take(1))
        start(operator.through(sources[1].flow).onEach { throw failure("error") })
        start(operator.through(sources[2].flow)).cancel()
        runAll()
        logName(operator.name, sources.joinToString(" ") { it.whatIsLeft() })
    }
}

/** An operator has no more use for the source. The other flow ends or fails after a while. */
private fun operatorLeaves(newSource: () -> Source) {
    fun drop(kind: String, flowOver: (Flow<Int>) -> Flow<Any?>) {
        val up = newSource()
        val collector = start(flowOver(up.flow))
        passAPeriod()
        logName(kind, if (collector.isCompleted) up.whatIsLeft() else "running")
    }
    val ends = flow { emit(1); delay(10) }
    val fails = flow { emit(1); delay(10); throw failure("error") }
    val twice = flow { emit(1); delay(10); emit(2) }
    drop("timeout") { up -> up.timeout(10.milliseconds) }
    drop("take-while") { up -> up.takeWhile { false } }
    drop("map-fails") { up -> up.map<Int, Int> { throw failure("error") } }
    drop("zip-ends") { up -> ends.zip(up) { value, _ -> value } }
    drop("zip-second-ends") { up -> up.zip(ends) { value, _ -> value } }
    drop("zip-fails") { up -> fails.zip(up) { value, _ -> value } }
    drop("zip-second-fails") { up -> up.zip(fails) { value, _ -> value } }
    drop("combine-fails") { up -> fails.combine(up) { value, _ -> value } }
    drop("combine-second-fails") { up -> up.combine(fails) { value, _ -> value } }
    drop("merge-fails") { up -> merge(up, fails) }
    drop("outer-fails") { up -> fails.flatMapMerge(2) { up } }
    drop("superseded") { up -> twice.transformLatest<Int, Int> { if (it == 1) up.collect { } } }
    drop("first") { up -> flow<Int> { up.first() } }
}

private fun channelCloses(asFlow: Channel<Int>.() -> Flow<Int>) {
    val causes = listOf(null, failure("cause"))
    for (operator in everyOperator()) {
        for (cause in causes) {
            val channel = channelOfOne()
            calls(operator.name, timedScopeOf()) { operator.through(channel.asFlow()).collect { } }
            passAPeriod()
            channel.close(cause)
            passAPeriod()
        }
    }
}

// case: flow/sources/collector-cancels-a-consumed-channel
fun collectorCancelsAConsumedChannel() = collectorLeaves { fromChannel { consumeAsFlow() } }

// case: flow/sources/collector-spares-a-received-channel
fun collectorSparesAReceivedChannel() = collectorLeaves { fromChannel { receiveAsFlow() } }

// case: flow/sources/collector-ends-a-callback
fun collectorEndsACallback() = collectorLeaves { fromCallback() }

// case: flow/sources/collector-leaves-a-shared-flow
fun collectorLeavesASharedFlow() = collectorLeaves { fromShared() }

// case: flow/sources/collector-leaves-a-state-flow
fun collectorLeavesAStateFlow() = collectorLeaves { fromHot(MutableStateFlow(1)) }

// case: flow/sources/operator-cancels-a-consumed-channel
fun operatorCancelsAConsumedChannel() = operatorLeaves { fromChannel { consumeAsFlow() } }

// case: flow/sources/operator-spares-a-received-channel
fun operatorSparesAReceivedChannel() = operatorLeaves { fromChannel { receiveAsFlow() } }

// case: flow/sources/operator-ends-a-callback
fun operatorEndsACallback() = operatorLeaves { fromCallback() }

// case: flow/sources/operator-leaves-a-shared-flow
fun operatorLeavesASharedFlow() = operatorLeaves { fromShared() }

// case: flow/sources/operator-leaves-a-state-flow
fun operatorLeavesAStateFlow() = operatorLeaves { fromHot(MutableStateFlow(1)) }

// case: flow/sources/consumed-channel-closes
fun consumedChannelCloses() = channelCloses { consumeAsFlow() }

// case: flow/sources/received-channel-closes
fun receivedChannelCloses() = channelCloses { receiveAsFlow() }

// case: flow/sources/consumed-channel-is-collected-once
fun consumedChannelIsCollectedOnce() {
    for (operator in everyOperator().filter { it.name != "timeout" }) {
        val flow = operator.through(channelOfOne().apply { close() }.consumeAsFlow())
        start(flow)
        start(flow.catch { logName(operator.name, if (it is CancellationException) "cancelled" else "refused") })
    }
}

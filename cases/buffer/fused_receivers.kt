// needs: core context dispatchers jobs builders channels flows channel-flows
package kcts.cases.buffer.fusedreceivers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun collect(kind: String, flow: Flow<Int>, action: () -> Unit = {}): Job =
    calls(kind) { flow.collect { action() } }.also { runAll() }

private fun endInEachWay(flowOf: (Channel<Int>) -> Flow<Int>) {
    val channels = List(4) { Channel<Int>(1) }
    val flows = channels.map(flowOf)
    channels[0].trySend(1)
    collect("stops", flows[0].take(1))
    channels[1].trySend(1)
    collect("fails", flows[1]) { throw failure("error") }
    collect("waits", flows[2]).cancel()
    runAll()
    for (channel in channels.take(3)) logChannelResult("send", channel.trySend(2))
    channels[3].close(failure("cause"))
    collect("closed", flows[3])
}

private fun useAgain(flowOf: (Channel<Int>) -> Flow<Int>) {
    val channel = Channel<Int>(1)
    channel.close()
    for (collectsFirst in listOf(false, true)) {
        val flow = flowOf(channel)
        if (collectsFirst) collect("collect", flow)
        calls("produce") { flow.produceIn(CaseScope(scopeOf())).receiveAsFlow().collect { } }
        runAll()
        collect("collect", flow)
    }
}

private fun play(fused: Flow<Int>.() -> Flow<Int>) {
    for (consumes in listOf(false, true)) {
        log(if (consumes) "consume-as-flow" else "receive-as-flow")
        val flowOf = { channel: Channel<Int> -> (if (consumes) channel.consumeAsFlow() else channel.receiveAsFlow()).fused() }
        endInEachWay(flowOf)
        useAgain(flowOf)
    }
}

// case: buffer/fused-receivers/plain
fun plain() = play { this }

// case: buffer/fused-receivers/on-an-element
fun onAnElement() = play { flowOn(element("extra", CaseKey())) }

// case: buffer/fused-receivers/on-a-dispatcher
fun onADispatcher() = play { flowOn(queueDispatcher("other")) }

// case: buffer/fused-receivers/rendezvous
fun rendezvous() = play { buffer(0) }

// case: buffer/fused-receivers/buffered
fun buffered() = play { buffer() }

// case: buffer/fused-receivers/conflated
fun conflated() = play { conflate() }

// case: buffer/fused-receivers/twice
fun twice() = play { flowOn(queueDispatcher("other")).buffer(2) }

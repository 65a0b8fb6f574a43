// needs: core context dispatchers jobs builders job-helpers channels flows channel-flows
package kcts.cases.buffer.receivers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun collectLogging(kind: String, flow: Flow<Int>): Job =
    calls(kind) { flow.collect { log("got", it) } }.also { runAll() }

private fun cancelACollector(flow: Flow<Int>, channel: Channel<Int>) {
    collectLogging("collect", flow).cancel()
    runAll()
    logChannelResult("send", channel.trySend(1))
}

// case: buffer/receivers/cancelled-collector-spares-the-channel
fun cancelledCollectorSparesTheChannel() {
    val direct = Channel<Int>(1)
    cancelACollector(direct.receiveAsFlow(), direct)
    val fused = Channel<Int>(1)
    cancelACollector(fused.receiveAsFlow().conflate(), fused)
}

// case: buffer/receivers/any-bad-end-consumes-the-channel
fun anyBadEndConsumesTheChannel() {
    val fused = Channel<Int>(1)
    cancelACollector(fused.consumeAsFlow().flowOn(queueDispatcher("other")), fused)
    val channel = Channel<Int>(1)
    channel.trySend(1)
    calls("fails") { channel.consumeAsFlow().collect { throw failure("error") } }
    runAll()
    logChannelResult("send", channel.trySend(2))
}

// case: buffer/receivers/close-ends-every-collector
fun closeEndsEveryCollector() {
    val channel = Channel<Int>()
    val numbers = channel.receiveAsFlow()
    collectLogging("collect", numbers)
    collectLogging("collect", numbers)
    channel.close()
    runAll()
    collectLogging("late", numbers)
    val failed = Channel<Int>(1)
    failed.trySend(1)
    failed.close(failure("cause"))
    collectLogging("consume", failed.consumeAsFlow())
}

// case: buffer/receivers/element-in-flight-is-undelivered
fun elementInFlightIsUndelivered() {
    val channel = Channel<Int> { log("undelivered", it) }
    val collector = collectLogging("collect", channel.receiveAsFlow())
    channel.trySend(1)
    collector.cancel()
    runAll()
}

private fun accountForBoth(asFlow: (Channel<Int>) -> Flow<Int>) {
    val channel = Channel<Int>(2) { log("accounted", it) }
    channel.trySend(1)
    channel.trySend(2)
    CaseScope(scopeOf()).launch {
        asFlow(channel).collect {
            log("accounted", it)
            cancel()
        }
    }
    runAll()
    channel.cancel()
}

// case: buffer/receivers/collector-that-cancels-itself-loses-nothing
fun collectorThatCancelsItselfLosesNothing() {
    accountForBoth { it.receiveAsFlow() }
    accountForBoth { it.consumeAsFlow() }
}

private fun collectTwiceAtOnce(flow: Flow<Int>, channel: Channel<Int>) {
    collectLogging("first", flow)
    collectLogging("second", flow)
    channel.trySend(1)
    channel.close()
    runAll()
}

// case: buffer/receivers/second-consumer-is-refused-at-once
fun secondConsumerIsRefusedAtOnce() {
    val direct = Channel<Int>(1)
    collectTwiceAtOnce(direct.consumeAsFlow(), direct)
    val fused = Channel<Int>(1)
    collectTwiceAtOnce(fused.consumeAsFlow().buffer(1), fused)
}

// case: buffer/receivers/produce-in-gives-the-same-channel
fun produceInGivesTheSameChannel() {
    val channel = Channel<Int>(1)
    val scope = CaseScope(scopeOf())
    val received = channel.receiveAsFlow()
    val consumed = channel.consumeAsFlow()
    log("received", received.produceIn(scope) === channel)
    log("again", received.produceIn(scope) === channel)
    log("consumed", consumed.produceIn(scope) === channel)
    logOutcome("again") { consumed.produceIn(scope) }
    channel.close()
    runAll()
}

// case: buffer/receivers/produce-in-is-a-child
fun produceInIsAChild() {
    val parent = Job()
    val channel = flow<Int> {
        try {
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }.produceIn(CaseScope(scopeOf(parent)))
    runAll()
    parent.cancel()
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// needs: core context dispatchers jobs builders job-helpers channels flows channel-flows
package kcts.cases.buffer.channels

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

// case: buffer/channels/receive-as-flow-fans-out
fun receiveAsFlowFansOut() {
    val channel = Channel<Int>()
    val numbers = channel.receiveAsFlow()
    calls("a") { numbers.first() }
    calls("b") { numbers.collect { log("got", it) } }
    channel.trySend(1)
    runAll()
    channel.trySend(2)
    runAll()
    channel.close(failure("cause"))
    runAll()
}

// case: buffer/channels/receive-as-flow-spares-the-channel
fun receiveAsFlowSparesTheChannel() {
    val channel = Channel<Int>(2)
    channel.trySend(1)
    channel.trySend(2)
    calls("collect") { channel.receiveAsFlow().collect { throw failure("error") } }
    logChannelResult("left", channel.tryReceive())
}

// case: buffer/channels/consume-as-flow-cancels-the-channel
fun consumeAsFlowCancelsTheChannel() {
    val channel = Channel<Int>(2) { log("undelivered", it) }
    channel.trySend(1)
    channel.trySend(2)
    calls("first") { channel.consumeAsFlow().first() }
    logChannelResult("send", channel.trySend(3))
}

// case: buffer/channels/consume-as-flow-only-once
fun consumeAsFlowOnlyOnce() {
    val channel = Channel<Int>(1)
    val numbers = channel.consumeAsFlow()
    channel.trySend(1)
    channel.close()
    repeat(2) { calls("collect") { numbers.collect { log("got", it) } } }
}

// case: buffer/channels/consume-as-flow-through-a-buffer
fun consumeAsFlowThroughABuffer() {
    val channel = Channel<Int>()
    calls("first") { channel.consumeAsFlow().buffer(1).first() }
    runAll()
    channel.trySend(1)
    runAll()
    logChannelResult("send", channel.trySend(2))
}

// case: buffer/channels/produce-in-takes-the-buffer
fun produceInTakesTheBuffer() {
    val channel = flow<Int> {
        emit(1)
        log("buffered")
        emit(2)
        log("emitted")
    }.buffer(1).produceIn(CaseScope(scopeOf()))
    runAll()
    repeat(3) {
        logChannelResult("receive", channel.tryReceive())
        runAll()
    }
}

// case: buffer/channels/produce-in-is-cancelled-with-its-channel
fun produceInIsCancelledWithItsChannel() {
    val channel = flow<Int> {
        try {
            emit(1)
            emit(2)
            log("emitted")
            awaitCancellation()
        } finally {
            log("cleanup")
        }
    }.produceIn(CaseScope(scopeOf()))
    runAll()
    channel.cancel()
    runAll()
}

// case: buffer/channels/produce-in-passes-a-failure-on
fun produceInPassesAFailureOn() {
    val channel = flow<Int> { throw failure("error") }.produceIn(CaseScope(scopeOf()))
    runAll()
    logChannelResult("receive", channel.tryReceive())
}

// case: buffer/channels/produce-in-gives-the-channel-back
fun produceInGivesTheChannelBack() {
    val channel = Channel<Int>(1)
    val numbers = channel.consumeAsFlow()
    channel.trySend(1)
    channel.close()
    val again = numbers.produceIn(CaseScope(scopeOf()))
    runAll()
    logChannelResult("receive", again.tryReceive())
    calls("collect") { numbers.collect { } }
}

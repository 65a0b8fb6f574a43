// needs: core context dispatchers jobs builders channels produce flows channel-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.channel.consuming

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** The parent of all who send, and how often 3 was undelivered. A buffer may have taken 2. */
private class Senders {
    val job = SupervisorJob()
    val scope = CaseScope(scopeOf(job) + CoroutineExceptionHandler { _, _ -> })
    var reported = 0
}

private fun Senders.plain(state: String): ReceiveChannel<Int> {
    val channel = Channel<Int>(3) { if (it == 3) reported++ }
    for (i in 1..(if (state.endsWith("awaited")) 6 else 3)) scope.launch(start = CoroutineStart.UNDISPATCHED) { channel.send(i) }
    if (state != "open" && state != "awaited") channel.close(if (state == "failed") failure("cause") else null)
    return channel
}

private fun Senders.produced(state: String): ReceiveChannel<Int> {
    val channel = scope.produce<Int>(capacity = 3) {
        for (i in 1..3) send(i)
        if (state == "sending") repeat(9) { send(4) }
        if (state == "lingering") {
            close()
            Job().join()
        }
    }
    runAll()
    return channel
}

private suspend fun cancelAndYield() {
    currentCoroutineContext().cancel()
    yield()
}

private fun stopEarly(state: String, channel: ReceiveChannel<Int>, consumer: suspend (ReceiveChannel<Int>) -> Any?) {
    calls(state) { consumer(channel) }
    runAll()
    logChannelResult("left", channel.tryReceive())
}

private fun Senders.logEnd() {
    job.complete()
    logJobState("senders", job)
}

private fun onPlain(consumer: suspend (ReceiveChannel<Int>) -> Any?) {
    for (state in listOf("open", "closed", "failed", "awaited", "closed-awaited")) {
        val senders = Senders()
        stopEarly(state, senders.plain(state), consumer)
        senders.logEnd()
        log("reported", senders.reported)
    }
}

private fun onProduced(consumer: suspend (ReceiveChannel<Int>) -> Any?) {
    for (state in listOf("sending", "lingering", "completed")) {
        val senders = Senders()
        stopEarly(state, senders.produced(state), consumer)
        senders.logEnd()
    }
}

private fun spare(state: String, channel: Senders.() -> ReceiveChannel<Int>) {
    val senders = Senders()
    stopEarly(state, senders.channel()) { it.receiveAsFlow().collect { throw failure("error") } }
    senders.job.cancel()
    runAll()
}

// case: channel/consuming/each-fails
fun eachFails() = onPlain { it.consumeEach { throw failure("error") } }

// case: channel/consuming/each-is-cancelled
fun eachIsCancelled() = onPlain { it.consumeEach { cancelAndYield() } }

// case: channel/consuming/collector-fails
fun collectorFails() = onPlain { it.consumeAsFlow().collect { throw failure("error") } }

// case: channel/consuming/collector-is-cancelled
fun collectorIsCancelled() = onPlain { it.consumeAsFlow().collect { cancelAndYield() } }

// case: channel/consuming/first
fun first() = onPlain { it.consumeAsFlow().first() }

// case: channel/consuming/collector-fails-behind-flow-on
fun collectorFailsBehindFlowOn() = onPlain { it.consumeAsFlow().flowOn(queueDispatcher("other")).collect { throw failure("error") } }

// case: channel/consuming/collector-fails-behind-a-buffer
fun collectorFailsBehindABuffer() = onPlain { it.consumeAsFlow().buffer(0).collect { throw failure("error") } }

// case: channel/consuming/each-fails-on-produce
fun eachFailsOnProduce() = onProduced { it.consumeEach { throw failure("error") } }

// case: channel/consuming/each-is-cancelled-on-produce
fun eachIsCancelledOnProduce() = onProduced { it.consumeEach { cancelAndYield() } }

// case: channel/consuming/collector-fails-on-produce
fun collectorFailsOnProduce() = onProduced { it.consumeAsFlow().collect { throw failure("error") } }

// case: channel/consuming/collector-is-cancelled-on-produce
fun collectorIsCancelledOnProduce() = onProduced { it.consumeAsFlow().collect { cancelAndYield() } }

// case: channel/consuming/first-on-produce
fun firstOnProduce() = onProduced { it.consumeAsFlow().first() }

// case: channel/consuming/collector-fails-behind-flow-on-on-produce
fun collectorFailsBehindFlowOnOnProduce() = onProduced { it.consumeAsFlow().flowOn(queueDispatcher("other")).collect { throw failure("error") } }

// case: channel/consuming/collector-fails-behind-a-buffer-on-produce
fun collectorFailsBehindABufferOnProduce() = onProduced { it.consumeAsFlow().buffer(0).collect { throw failure("error") } }

// case: channel/consuming/receive-as-flow-leaves-the-rest
fun receiveAsFlowLeavesTheRest() {
    for (state in listOf("open", "closed", "failed", "awaited", "closed-awaited")) spare(state) { plain(state) }
    for (state in listOf("sending", "lingering", "completed")) spare(state) { produced(state) }
}

// needs: core context dispatchers jobs builders channels select flows channel-flows
package kcts.cases.channel.cancelled

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*

private fun stop(channel: Channel<Int>, cancels: Boolean) {
    val cause = cancellation("stop")
    if (cancels) channel.cancel(cause) else channel.close(cause)
}

/** The channel ends before the first consumer comes, and while the second waits. */
private fun tryConsumer(kind: String, cancels: Boolean, consume: suspend (Channel<Int>) -> Any?) {
    for (waits in listOf(false, true)) {
        val channel = Channel<Int>(1)
        if (!waits) stop(channel, cancels)
        calls(kind) { consume(channel) }
        runAll()
        if (waits) stop(channel, cancels)
        runAll()
    }
}

private fun receivers(cancels: Boolean) {
    tryConsumer("receive", cancels) { it.receive() }
    tryConsumer("iterator", cancels) { it.iterator().hasNext() }
    tryConsumer("consume", cancels) { channel -> channel.consumeEach { log("got", it) } }
    tryConsumer("select", cancels) { channel -> select<Unit> { channel.onReceive { log("got", it) } } }
}

// case: channel/cancelled/receivers-throw-after-cancel
fun receiversThrowAfterCancel() = receivers(cancels = true)

// case: channel/cancelled/receivers-throw-after-such-a-close
fun receiversThrowAfterSuchAClose() = receivers(cancels = false)

private suspend fun Flow<Int>.logEach() = collect { log("got", it) }

private fun collectors(cancels: Boolean) {
    for (consumes in listOf(false, true)) {
        fun flowOfChannel(channel: Channel<Int>) = if (consumes) channel.consumeAsFlow() else channel.receiveAsFlow()
        tryConsumer("collect", cancels) { flowOfChannel(it).logEach() }
        tryConsumer("first", cancels) { flowOfChannel(it).first() }
        tryConsumer("take", cancels) { flowOfChannel(it).take(1).logEach() }
        tryConsumer("buffer", cancels) { flowOfChannel(it).buffer(1).logEach() }
        tryConsumer("flow-on", cancels) { flowOfChannel(it).flowOn(queueDispatcher("other")).logEach() }
    }
}

// case: channel/cancelled/collectors-throw-after-cancel
fun collectorsThrowAfterCancel() = collectors(cancels = true)

// case: channel/cancelled/collectors-throw-after-such-a-close
fun collectorsThrowAfterSuchAClose() = collectors(cancels = false)

// case: channel/cancelled/builders-throw-after-such-a-close
fun buildersThrowAfterSuchAClose() {
    val cause = cancellation("stop")
    calls("channel-flow") { channelFlow<Int> { close(cause) }.logEach() }
    runAll()
    calls("callback-flow") { callbackFlow<Int> { close(cause) }.logEach() }
    runAll()
}

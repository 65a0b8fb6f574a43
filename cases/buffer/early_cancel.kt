// needs: core context dispatchers jobs builders channels flows channel-flows
package kcts.cases.buffer.earlycancel

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun cancelEach(collectAndCancel: (Flow<Int>) -> Unit) {
    val fusions = listOf<(Flow<Int>) -> Flow<Int>>(
        { it },
        { it.buffer(4) },
        { it.conflate() },
        { it.buffer(0).flowOn(queueDispatcher("other")) },
    )
    for (fused in fusions) {
        val channel = Channel<Int>(1)
        collectAndCancel(fused(channel.consumeAsFlow()))
        runAll()
        logChannelResult("send", channel.trySend(1))
    }
}

// case: buffer/early-cancel/before-the-call
fun beforeTheCall() = cancelEach { flow ->
    calls("collect") {
        currentCoroutineContext().cancel()
        flow.collect { log("got") }
    }
}

// case: buffer/early-cancel/before-the-first-task
fun beforeTheFirstTask() = cancelEach { flow -> calls("collect") { flow.collect { log("got") } }.cancel() }

// needs: core context dispatchers jobs builders job-helpers channels produce flows channel-flows
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.buffer.lingering

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private suspend fun ProducerScope<Int>.linger() {
    close()
    logEnding("producer") { awaitCancellation() }
}

private fun collectAndLeave(make: CoroutineScope.() -> Flow<Int>) {
    val job = Job()
    val flow = CaseScope(scopeOf(job)).make()
    gatherEvents()
    calls("collect", scopeOf(job)) { flow.collect { log("got") } }
    runAll()
    logGathered()
    log("leave")
    job.cancel()
    runAll()
}

// case: buffer/lingering/receive-as-flow-spares-it
fun receiveAsFlowSparesIt() = collectAndLeave { produce<Int> { linger() }.receiveAsFlow() }

// case: buffer/lingering/consume-as-flow-cancels-it
fun consumeAsFlowCancelsIt() = collectAndLeave { produce<Int> { linger() }.consumeAsFlow() }

// case: buffer/lingering/channel-flow-cancels-it
fun channelFlowCancelsIt() = collectAndLeave { channelFlow { linger() } }

// needs: core context dispatchers jobs channels flows channel-flows sharing
package kcts.cases.sharing.channels

import kcts.*
import kcts.cases.sharing.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun Sharing.stopEach(withTheScope: Boolean) {
    for (consumes in listOf(false, true)) {
        for (hasABuffer in listOf(false, true)) {
            val job = Job()
            val channel = Channel<Int>(1)
            val up = if (consumes) channel.consumeAsFlow() else channel.receiveAsFlow()
            cancelAndRun(subscribeTo(share(if (hasABuffer) up.buffer(2) else up, scopeOf(job))))
            if (withTheScope) cancelAndRun(job)
            channel.trySend(1)
            runAll()
            logChannelResult(if (consumes) "consumed" else "received", channel.tryReceive())
            cancelAndRun(job)
        }
    }
}

// case: sharing/channels/stopped-with-the-scope
fun stoppedWithTheScope() = inEachWay(Policy.Eagerly, Policy.Lazily) { stopEach(withTheScope = true) }

// case: sharing/channels/stopped-by-the-last-subscriber
fun stoppedByTheLastSubscriber() = inEachWay(Policy.WhileSubscribed) { stopEach(withTheScope = false) }

// case: sharing/channels/consumed-one-cannot-restart
fun consumedOneCannotRestart() = inEachWay(Policy.WhileSubscribed) {
    val job = Job()
    val hot = share(Channel<Int>(1).consumeAsFlow(), scopeOf(job))
    cancelAndRun(subscribeTo(hot))
    log("again")
    cancelAndRun(subscribeTo(hot))
    cancelAndRun(job)
}

// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.withheld

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

private fun servedAndEnded(isCancelled: Boolean) {
    val channel = Channel<Int>(Channel.RENDEZVOUS) { log("undelivered", it) }
    val receivers = Job()
    repeat(3) { calls("receive", scopeOf(receivers)) { channel.receive() } }
    gatherEvents()
    for (element in 1..3) channel.trySend(element)
    if (isCancelled) channel.cancel() else channel.close()
    receivers.cancel()
    runAll()
    logGathered()
}

// case: channel/withheld/reported-after-a-close
fun reportedAfterAClose() = servedAndEnded(isCancelled = false)

// case: channel/withheld/reported-after-a-cancel
fun reportedAfterACancel() = servedAndEnded(isCancelled = true)

// needs: core context cancellable dispatchers jobs builders channels flows channel-flows
package kcts.cases.buffer.blocks

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun collectEachForm(block: suspend ProducerScope<Int>.() -> Unit) {
    for (form in listOf(channelFlow(block), callbackFlow(block), channelFlow(block).flowOn(queueDispatcher("other")).conflate())) {
        calls("collect") { form.collect { log("got", it) } }
        runAll()
        log("waits")
        proceed()
    }
}

// case: buffer/blocks/cancelled-child-spares-the-flow
fun cancelledChildSparesTheFlow() = collectEachForm {
    launch { cancel() }
    launch { throw cancellation("stop") }
    stall()
    send(1)
    close()
}

/** A runtime may cancel a block whose channel has been read to its end. */
private fun closeAndThen(last: () -> Unit) = collectEachForm {
    close()
    withContext(NonCancellable) {
        stall()
        last()
    }
}

// case: buffer/blocks/block-outlasts-a-close
fun blockOutlastsAClose() = closeAndThen { log("block") }

// case: buffer/blocks/failure-follows-a-close
fun failureFollowsAClose() = closeAndThen { throw failure("error") }

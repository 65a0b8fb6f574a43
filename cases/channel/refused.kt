// needs: core exceptions context dispatchers jobs builders job-helpers channels
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.channel.refused

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: channel/refused/cancelled-sender-under-a-policy-that-drops
fun cancelledSender() {
    val channels = listOf<Channel<Int>>(
        Channel(Channel.UNLIMITED, BufferOverflow.DROP_OLDEST),
        Channel(Channel.UNLIMITED, BufferOverflow.DROP_LATEST),
        Channel(1, BufferOverflow.DROP_OLDEST),
        Channel(1, BufferOverflow.DROP_LATEST),
        Channel(Channel.CONFLATED),
    )
    for (channel in channels) {
        channel.close(failure("cause"))
        calls("send") {
            currentCoroutineContext().cancel()
            channel.send(1)
        }
        runAll()
    }
}

// case: channel/refused/callbacks-exception-suppresses-the-cause
fun throwingCallback() {
    for (policy in listOf(BufferOverflow.SUSPEND, BufferOverflow.DROP_OLDEST)) {
        val channel = Channel<Int>(1, policy) { throw failure("error") }
        channel.close(failure("cause"))
        val sender = CaseScope(scopeOf()).async { channel.send(1) }
        runAll()
        log("suppressed", original(sender.getCompletionExceptionOrNull()!!).suppressedExceptions.firstOrNull())
    }
}

// needs: core dispatchers builders channels
package kcts.cases.channel.reentry

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

private fun Channel<Int>.endAmongWaiters(end: Channel<Int>.() -> Unit, wait: suspend () -> Any?) {
    val channel = this
    calls("other", Dispatchers.Unconfined) { wait() }
    CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.UNDISPATCHED) {
        logEnding("wait") { wait() }
        logChannelState("state", channel)
        logChannelResult("try-send", channel.trySend(9))
        logChannelResult("try-receive", channel.tryReceive())
        logResult("close-again") { channel.close() }
    }
    calls("other", Dispatchers.Unconfined) { wait() }
    gatherEvents()
    end()
    logGathered()
}

private fun amongReceivers(capacity: Int, end: Channel<Int>.() -> Unit) {
    val channel = Channel<Int>(capacity)
    channel.endAmongWaiters(end) { channel.receive() }
}

private fun amongSenders(capacity: Int, onUndelivered: ((Int) -> Unit)? = null) {
    val channel = Channel(capacity, onUndeliveredElement = onUndelivered)
    repeat(capacity) { channel.trySend(1) }
    channel.endAmongWaiters({ cancel() }) { channel.send(2) }
}

// case: channel/reentry/receiver-inside-a-close
fun receiverInsideAClose() = amongReceivers(0) { close(failure("error")) }

// case: channel/reentry/receiver-inside-a-close-of-a-buffer
fun receiverInsideACloseOfABuffer() = amongReceivers(1) { close(failure("error")) }

// case: channel/reentry/receiver-inside-a-cancel
fun receiverInsideACancel() = amongReceivers(0) { cancel() }

// case: channel/reentry/sender-inside-a-cancel
fun senderInsideACancel() = amongSenders(0)

// case: channel/reentry/sender-inside-a-cancel-of-a-buffer
fun senderInsideACancelOfABuffer() = amongSenders(2)

// case: channel/reentry/sender-inside-a-cancel-that-reports
fun senderInsideACancelThatReports() = amongSenders(2) {}

// case: channel/reentry/receiver-inside-a-send
fun receiverInsideASend() {
    val channel = Channel<Int>()
    calls("first", Dispatchers.Unconfined) {
        logChannelResult("got", channel.receiveCatching())
        logChannelResult("try-receive", channel.tryReceive())
        logChannelResult("try-send", channel.trySend(2))
    }
    calls("second", Dispatchers.Unconfined) { channel.receive() }
    gatherEvents()
    logChannelResult("send", channel.trySend(1))
    logGathered()
}

// case: channel/reentry/sender-inside-a-receive
fun senderInsideAReceive() {
    val channel = Channel<Int>()
    calls("first", Dispatchers.Unconfined) {
        channel.send(1)
        logChannelResult("try-send", channel.trySend(9))
        logChannelResult("try-receive", channel.tryReceive())
    }
    calls("second", Dispatchers.Unconfined) { channel.send(2) }
    gatherEvents()
    logChannelResult("receive", channel.tryReceive())
    logGathered()
}

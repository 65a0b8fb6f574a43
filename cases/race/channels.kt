// needs: core context threads dispatchers jobs builders channels
package kcts.cases.race.channels

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: race/channels/send-against-receive
fun sendAgainstReceive() = race {
    val channel = Channel<Int>()
    gatherEvents()
    startRival { calls("send") { channel.send(1) } }
    calls("receive") { channel.receive() }
    joinRival()
    runAll()
    logGathered()
}

// case: race/channels/send-against-send
fun sendAgainstSend() = race {
    val channel = Channel<Int>(1)
    gatherEvents()
    startRival { logChannelResult("a", channel.trySend(1)) }
    logChannelResult("b", channel.trySend(2))
    joinRival()
    logChannelResult("got", channel.tryReceive())
    logGathered()
}

// case: race/channels/send-against-send-conflated
fun sendAgainstSendConflated() = race {
    val channel = Channel<Int>(Channel.CONFLATED)
    channel.trySend(0)
    gatherEvents()
    startRival { logChannelResult("a", channel.trySend(1)) }
    channel.trySend(2)
    logChannelResult("got", channel.tryReceive())
    joinRival()
    logChannelResult("left", channel.tryReceive())
    logGathered()
}

// case: race/channels/send-against-close
fun sendAgainstClose() = race {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    val cause = failure("cause")
    gatherEvents()
    startRival { channel.close(cause) }
    calls("send") { channel.send(1) }
    joinRival()
    runAll()
    logChannelResult("got", channel.tryReceive())
    logGathered()
}

// case: race/channels/send-against-close-with-a-receiver
fun sendAgainstCloseWithAReceiver() = race {
    val channel = Channel<Int> { log("undelivered", it) }
    val cause = failure("cause")
    calls("receive") { channel.receive() }
    gatherEvents()
    startRival { channel.close(cause) }
    calls("send") { channel.send(1) }
    joinRival()
    runAll()
    logGathered()
}

// case: race/channels/send-against-cancel
fun sendAgainstCancel() = race {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    gatherEvents()
    startRival { channel.cancel() }
    calls("send") { channel.send(1) }
    joinRival()
    runAll()
    logGathered()
}

// case: race/channels/waiting-send-against-cancel
fun waitingSendAgainstCancel() = race {
    val channel = Channel<Int> { log("undelivered", it) }
    val sender = calls("send") { channel.send(1) }
    gatherEvents()
    startRival { channel.cancel() }
    sender.cancel()
    joinRival()
    runAll()
    logGathered()
}

// case: race/channels/send-against-a-cancelled-receiver
fun sendAgainstACancelledReceiver() = race {
    val channel = Channel<Int>(1) { log("undelivered", it) }
    val receiver = calls("receive") { channel.receive() }
    gatherEvents()
    startRival { receiver.cancel() }
    channel.trySend(1)
    runAll()
    joinRival()
    runAll()
    logChannelResult("left", channel.tryReceive())
    logGathered()
}

// case: race/channels/receive-against-a-cancelled-sender
fun receiveAgainstACancelledSender() = race {
    val channel = Channel<Int> { log("undelivered", it) }
    val sender = calls("send") { channel.send(1) }
    gatherEvents()
    startRival { sender.cancel() }
    logChannelResult("got", channel.tryReceive())
    joinRival()
    runAll()
    logGathered()
}

// case: race/channels/close-against-close
fun closeAgainstClose() = race {
    val channel = Channel<Int>()
    val first = failure("first")
    val second = failure("second")
    channel.invokeOnClose { log("handler", it) }
    gatherEvents()
    startRival { logEnding("a") { channel.close(first) } }
    logEnding("b") { channel.close(second) }
    joinRival()
    logGathered()
}

// case: race/channels/close-against-its-handler
fun closeAgainstItsHandler() = race {
    val channel = Channel<Int>()
    gatherEvents()
    startRival { channel.close() }
    channel.invokeOnClose { log("handler", it) }
    joinRival()
    logGathered()
}

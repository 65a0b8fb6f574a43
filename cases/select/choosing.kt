// needs: core context cancellable dispatchers jobs builders channels select
package kcts.cases.select.choosing

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: select/choosing/first-ready-clause-wins
fun firstReadyClauseWins() {
    val empty = Channel<Int>()
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    second.trySend(2)
    first.trySend(1)
    calls("select") {
        select<Any?> {
            empty.onReceive { "empty" }
            first.onReceive { it }
            second.onReceive { "second" }
        }
    }
    logChannelResult("second", second.tryReceive())
    logChannelResult("empty", empty.trySend(3))
}

// case: select/choosing/waits-for-one-clause
fun waitsForOneClause() {
    val first = Channel<Int>()
    val second = Channel<Int>()
    calls("select") {
        select<Any?> {
            first.onReceive { "first" }
            second.onReceive { it }
        }
    }
    runAll()
    logChannelResult("second", second.trySend(2))
    logChannelResult("first", first.trySend(1))
    runAll()
}

// case: select/choosing/loser-passes-the-element-on
fun loserPassesTheElementOn() {
    val first = Channel<Int>()
    val second = Channel<Int>()
    calls("select") {
        select<Any?> {
            first.onReceive { it }
            second.onReceive { it }
        }
    }
    calls("next") { second.receive() }
    first.trySend(1)
    second.trySend(2)
    runAll()
}

// case: select/choosing/keeps-its-place-in-the-queue
fun keepsItsPlaceInTheQueue() {
    val channel = Channel<Int>()
    calls("select") { select<Any?> { channel.onReceive { it } } }
    calls("next") { channel.receive() }
    channel.trySend(1)
    runAll()
    channel.trySend(2)
    runAll()
}

// case: select/choosing/block-may-suspend-and-throw
fun blockMaySuspendAndThrow() {
    val channel = Channel<Int>(1)
    calls("select") {
        select<Any?> {
            channel.onReceive {
                log("got", it)
                stall()
                throw failure("error")
            }
        }
    }
    channel.trySend(1)
    runAll()
    proceed()
}

// case: select/choosing/losers-leave-before-the-block
fun losersLeaveBeforeTheBlock() {
    val first = Channel<Int>()
    val second = Channel<Int>()
    calls("select") {
        select<Any?> {
            first.onReceive { logChannelResult("inside", second.trySend(2)) }
            second.onReceive { it }
        }
    }
    first.trySend(1)
    runAll()
}

// case: select/choosing/send-gives-the-channel
fun sendGivesTheChannel() {
    val full = Channel<Int>()
    val roomy = named("roomy", Channel<Int>(1))
    calls("select") {
        select<Any?> {
            full.onSend(1) { "full" }
            roomy.onSend(2) { it }
        }
    }
    logChannelResult("full", full.tryReceive())
    logChannelResult("roomy", roomy.tryReceive())
}

// case: select/choosing/send-waits-for-room
fun sendWaitsForRoom() {
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    first.trySend(0)
    second.trySend(0)
    calls("select") {
        select<Any?> {
            first.onSend(1) { "first" }
            second.onSend(2) { "second" }
        }
    }
    second.tryReceive()
    first.tryReceive()
    runAll()
    logChannelResult("first", first.tryReceive())
    logChannelResult("second", second.tryReceive())
}

// case: select/choosing/send-never-waits-on-a-conflated-channel
fun sendNeverWaitsOnAConflatedChannel() {
    val channel = Channel<Int>(Channel.CONFLATED)
    channel.trySend(1)
    calls("select") { select<Any?> { channel.onSend(2) { "sent" } } }
    logChannelResult("receive", channel.tryReceive())
}

// case: select/choosing/meets-another-select
fun meetsAnotherSelect() {
    val left = Channel<Int>()
    val right = Channel<Int>()
    calls("a") {
        select<Any?> {
            left.onSend(1) { "sent" }
            right.onReceive { it }
        }
    }
    calls("b") {
        select<Any?> {
            right.onSend(2) { "sent" }
            left.onReceive { it }
        }
    }
    runAll()
    logChannelResult("left", left.tryReceive())
}

// case: select/choosing/lost-sends-are-undelivered
fun lostSendsAreUndelivered() {
    val first = Channel<Int> { log("undelivered", it) }
    val second = Channel<Int> { log("undelivered", it) }
    calls("select") {
        select<Any?> {
            first.onSend(1) { "first" }
            second.onSend(2) { "second" }
        }
    }
    logChannelResult("receive", second.tryReceive())
    runAll()
    first.cancel()
    second.cancel()
}

// case: select/choosing/only-tried-sends-are-undelivered
fun onlyTriedSendsAreUndelivered() {
    val before = Channel<Int> { log("undelivered", it) }
    val after = Channel<Int> { log("undelivered", it) }
    val ready = Channel<Int>(1)
    calls("select") {
        select<Any?> {
            before.onSend(1) { "before" }
            ready.onSend(2) { "ready" }
            after.onSend(3) { "after" }
        }
    }
}

// case: select/choosing/closed-channel-fails-it
fun closedChannelFailsIt() {
    val closed = Channel<Int>()
    val ready = Channel<Int>(1)
    closed.close(failure("cause"))
    ready.trySend(1)
    calls("receive") {
        select<Any?> {
            closed.onReceive { "block" }
            ready.onReceive { it }
        }
    }
    runAll()
    calls("send") {
        select<Any?> {
            closed.onSend(1) { "block" }
            ready.onReceive { it }
        }
    }
    runAll()
    logChannelResult("ready", ready.tryReceive())
}

// case: select/choosing/close-fails-a-waiting-select
fun closeFailsAWaitingSelect() {
    val closing = Channel<Int>()
    val other = Channel<Int>()
    calls("select") {
        select<Any?> {
            other.onReceive { it }
            closing.onReceive { "block" }
        }
    }
    closing.close()
    runAll()
    logChannelResult("other", other.trySend(1))
}

// case: select/choosing/close-spares-a-waiting-send
fun closeSparesAWaitingSend() {
    val channel = Channel<Int>()
    calls("select") { select<Any?> { channel.onSend(1) { "sent" } } }
    channel.close()
    runAll()
    logChannelResult("receive", channel.tryReceive())
    runAll()
}

// case: select/choosing/cancel-fails-a-waiting-send
fun cancelFailsAWaitingSend() {
    val channel = Channel<Int> { log("undelivered", it) }
    calls("select") { select<Any?> { channel.onSend(1) { "sent" } } }
    channel.cancel()
    runAll()
}

// case: select/choosing/catching-clause-takes-the-close
fun catchingClauseTakesTheClose() {
    val channel = Channel<Int>(1)
    calls("select") { repeat(3) { select<Any?> { channel.onReceiveCatching { logChannelResult("got", it) } } } }
    channel.trySend(1)
    runAll()
    channel.close(failure("cause"))
    runAll()
}

// case: select/choosing/one-source-twice-is-refused
fun oneSourceTwiceIsRefused() {
    val channel = Channel<Int>(1)
    calls("select") {
        select<Any?> {
            channel.onReceive { it }
            channel.onSend(1) { it }
        }
    }
    runAll()
}

// case: select/choosing/unbiased-takes-any-ready-clause
fun unbiasedTakesAnyReadyClause() {
    val first = Channel<Int>(1)
    val second = Channel<Int>(1)
    val empty = Channel<Int>()
    val wins = Channel<Int>(Channel.CONFLATED)
    val losses = Channel<Int>(Channel.CONFLATED)
    calls("select") {
        repeat(60) {
            selectUnbiased<Any?> {
                empty.onReceive { log("wrong") }
                first.onSend(1) {
                    first.receive()
                    wins.send(1)
                }
                second.onSend(2) {
                    second.receive()
                    losses.send(2)
                }
            }
        }
    }
    logChannelResult("first", wins.tryReceive())
    logChannelResult("second", losses.tryReceive())
}

// needs: core context threads dispatchers jobs builders channels select
package kcts.cases.race.selects

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: race/selects/two-senders-against-a-select
fun twoSendersAgainstASelect() = race {
    val first = Channel<Int>()
    val second = Channel<Int>()
    calls("select") {
        select<Any?> {
            first.onReceive { it }
            second.onReceive { it }
        }
    }
    gatherEvents()
    startRival { logChannelResult("a", first.trySend(1)) }
    logChannelResult("b", second.trySend(2))
    joinRival()
    runAll()
    logGathered()
}

// case: race/selects/send-against-the-registration
fun sendAgainstTheRegistration() = race {
    val first = Channel<Int>()
    val second = Channel<Int>()
    gatherEvents()
    startRival { calls("send") { first.send(1) } }
    calls("select") {
        select<Any?> {
            first.onReceive { it }
            second.onReceive { it }
        }
    }
    joinRival()
    runAll()
    logGathered()
}

// case: race/selects/select-against-a-second-select
fun selectAgainstASecondSelect() = race {
    val left = Channel<Int>()
    val right = Channel<Int>()
    gatherEvents()
    startRival {
        calls("a") {
            select<Any?> {
                left.onSend(1) { 0 }
                right.onReceive { it }
            }
        }
    }
    calls("b") {
        select<Any?> {
            right.onSend(2) { 0 }
            left.onReceive { it }
        }
    }
    joinRival()
    runAll()
    logGathered()
}

// case: race/selects/send-against-a-cancelled-select
fun sendAgainstACancelledSelect() = race {
    val channel = Channel<Int> { log("undelivered", it) }
    val caller = calls("select") { select<Any?> { channel.onReceive { it } } }
    gatherEvents()
    startRival { caller.cancel() }
    logChannelResult("send", channel.trySend(1))
    joinRival()
    runAll()
    logGathered()
}

// needs: core dispatchers jobs builders channels select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.sweep

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

private enum class Clause { ON_SEND, ON_RECEIVE, ON_RECEIVE_CATCHING, ON_TIMEOUT }

private fun SelectBuilder<Any?>.add(move: Move, clause: Clause, channel: Channel<Int?>, name: String) {
    fun chosen() = move.tell(Told(name))
    when (clause) {
        Clause.ON_SEND -> channel.onSend(move.number) {
            chosen()
            if (it === channel) Unit else Told("another-object")
        }
        Clause.ON_RECEIVE -> channel.onReceive {
            chosen()
            it
        }
        Clause.ON_RECEIVE_CATCHING -> channel.onReceiveCatching {
            chosen()
            move.outcomeOf(it)
        }
        Clause.ON_TIMEOUT -> onTimeout(move.a.toLong()) { chosen() }
    }
}

fun Player.selectOperations() {
    val channels = channelOperations()
    fun selects(name: String, first: Clause, second: Clause? = null) = calls(name) {
        val move = this
        select {
            add(move, first, channels.first, "first-clause")
            if (second != null) add(move, second, channels.second, "second-clause")
        }
    }
    selects("on-send", Clause.ON_SEND)
    selects("on-receive", Clause.ON_RECEIVE)
    selects("on-receive-catching", Clause.ON_RECEIVE_CATCHING)
    selects("send-or-send", Clause.ON_SEND, Clause.ON_SEND)
    selects("send-or-receive", Clause.ON_SEND, Clause.ON_RECEIVE)
    selects("receive-or-send", Clause.ON_RECEIVE, Clause.ON_SEND)
    selects("receive-or-receive", Clause.ON_RECEIVE_CATCHING, Clause.ON_RECEIVE)
    selects("send-or-timeout", Clause.ON_SEND, Clause.ON_TIMEOUT)
    selects("receive-or-timeout", Clause.ON_RECEIVE, Clause.ON_TIMEOUT)
    calls("receive-either") {
        val move = this
        selectUnbiased {
            add(move, Clause.ON_RECEIVE, channels.first, "first-clause")
            add(move, Clause.ON_RECEIVE, channels.second, "second-clause")
        }
    }
    acts("try-send-other") { outcomeOf(channels.second.trySend(number)) }
    acts("try-receive-other") { outcomeOf(channels.second.tryReceive()) }
    acts("close-other") { channels.second.close() }
    acts("cancel-other") { channels.second.cancel() }
}

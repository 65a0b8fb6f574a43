// needs: core context cancellable dispatchers delay jobs builders channels select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.select.untimely

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: select/untimely/offer-during-the-registration
fun offerDuringTheRegistration() {
    val channel = Channel<Int>()
    val lazy = CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.LAZY) {
        logChannelResult("early", channel.trySend(1))
        Job().join()
    }
    calls("select") {
        select<Any?> {
            channel.onReceive { it }
            lazy.onJoin { 0 }
        }
    }
    runAll()
    logChannelResult("late", channel.trySend(2))
    runAll()
    lazy.cancel()
}

// case: select/untimely/timer-after-the-end
fun timerAfterTheEnd() {
    val channel = Channel<Int>()
    calls("select", timedScopeOf()) {
        select<Any?> {
            channel.onReceive { it }
            onTimeout(10) { log("timed-out") }
        }
    }
    runAll()
    val timer = takeTimeout()
    channel.trySend(1)
    runAll()
    logOutcome("timer") { timer() }
    runAll()
}

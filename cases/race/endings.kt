// needs: core context threads dispatchers jobs builders channels select
package kcts.cases.race.endings

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: race/endings/join-against-the-childs-failure
fun joinAgainstTheChildsFailure() = race {
    val parent = Job()
    val child = Job(parent)
    val error = failure("error")
    val joins = suspend { logEnding("join") { child.join() } }
    val caller = Continuation<Unit>(scopeOf(parent)) { it.getOrThrow() }
    startRival { child.completeExceptionally(error) }
    joins.startCoroutineUninterceptedOrReturn(caller)
    joinRival()
    runAll()
}

private fun startAgainstCancel(hasHandler: Boolean) = race {
    var hasRun = false
    val job = CaseScope(Dispatchers.Unconfined).async(start = CoroutineStart.LAZY) {
        hasRun = true
        suspendCoroutineUninterceptedOrReturn<Any?> { park(it) }
    }
    if (hasHandler) job.invokeOnCompletion {}
    startRival { job.cancel() }
    job.start()
    joinRival()
    log("ran", hasRun)
    logJobState("job", job)
    if (hasRun) unpark().resumeWithException(failure("error"))
    job.invokeOnCompletion { logCause("cause", it) }
}

// case: race/endings/start-against-cancel
fun startAgainstCancelWithoutAHandler() = startAgainstCancel(hasHandler = false)

// case: race/endings/start-against-cancel-with-a-handler
fun startAgainstCancelWithAHandler() = startAgainstCancel(hasHandler = true)

private fun Race.selectAgainst(end: Channel<Int>.() -> Unit) {
    val first = Channel<Int>()
    val second = Channel<Int>()
    startRival {
        first.end()
        second.end()
    }
    calls("select") {
        select<Any?> {
            first.onReceive { it }
            second.onSend(1) { it }
        }
    }
    joinRival()
    runAll()
}

// case: race/endings/select-against-two-closes
fun selectAgainstTwoCloses() = race {
    val cause = failure("error")
    selectAgainst { close(cause) }
}

// case: race/endings/select-against-two-cancels
fun selectAgainstTwoCancels() = race { selectAgainst { cancel() } }

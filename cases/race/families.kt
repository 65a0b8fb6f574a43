// needs: core threads cancellable jobs
package kcts.cases.race.families

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: race/family/new-child-against-the-last-childs-end
fun familyNewChildAgainstTheLastChildsEnd() = race {
    val parent = Job()
    val earlier = Job(parent)
    parent.complete()
    startRival { earlier.complete() }
    val child = Job(parent)
    joinRival()
    logJobState("parent", parent)
    logJobState("child", child)
    child.complete()
    logJobState("parent", parent)
}

// case: race/family/new-child-against-cancel
fun familyNewChildAgainstCancel() = race {
    val parent = Job()
    val earlier = Job(parent)
    val stop = cancellation("stop")
    startRival { parent.cancel(stop) }
    val child = Job(parent)
    joinRival()
    logJobState("earlier", earlier)
    logJobState("child", child)
    logJobState("parent", parent)
}

// case: race/family/cancel-against-suspension
fun familyCancelAgainstSuspension() = race {
    val job = Job()
    val earlier = Job(job)
    val stop = cancellation("stop")
    startRival { job.cancel(stop) }
    val started = startRacer(job) { suspendCancellableCoroutine<Any?> { park(it) } }
    joinRival()
    logResult("start", started)
    logJobState("earlier", earlier)
}

// case: race/family/complete-against-complete
fun familyCompleteAgainstComplete() = race {
    val job = Job()
    val earlier = Job(job)
    var rivalWon = false
    job.invokeOnCompletion { log("handler", it) }
    startRival { rivalWon = job.complete() }
    val won = job.complete()
    joinRival()
    log("one-won", won != rivalWon)
    earlier.complete()
}

// case: race/family/second-handler-against-completion
fun familySecondHandlerAgainstCompletion() = race {
    val job = Job()
    var earlierCalls = 0
    var laterCalls = 0
    job.invokeOnCompletion { earlierCalls++ }
    startRival { job.complete() }
    job.invokeOnCompletion { laterCalls++ }
    joinRival()
    log("earlier-calls", earlierCalls)
    log("later-calls", laterCalls)
}

// case: race/family/handler-against-the-last-childs-end
fun familyHandlerAgainstTheLastChildsEnd() = race {
    val job = Job()
    val earlier = Job(job)
    job.complete()
    startRival { earlier.complete() }
    job.invokeOnCompletion { log("handler", it) }
    joinRival()
}

// case: race/family/dispose-of-the-only-handler-against-completion
fun familyDisposeOfTheOnlyHandlerAgainstCompletion() = race {
    val job = Job()
    var calls = 0
    val handle = job.invokeOnCompletion { calls++ }
    startRival { job.complete() }
    handle.dispose()
    joinRival()
    log("calls", calls)
    logJobState("job", job)
}

// case: race/family/flags-of-a-waiting-parent-against-cancel
fun familyFlagsOfAWaitingParentAgainstCancel() = race {
    val job = Job()
    Job(job)
    job.complete()
    val stop = cancellation("stop")
    startRival { job.cancel(stop) }
    val completed = job.isCompleted
    val cancelled = job.isCancelled
    joinRival()
    log("completed-uncancelled", completed && !cancelled)
}

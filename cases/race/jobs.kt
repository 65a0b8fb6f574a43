// needs: core threads cancellable jobs
package kcts.cases.race.jobs

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: race/jobs/cancel-against-suspension
fun jobsCancelAgainstSuspension() = race {
    val job = Job()
    val stop = cancellation("stop")
    startRival { job.cancel(stop) }
    val started = startRacer(job) { suspendCancellableCoroutine<Any?> { park(it) } }
    joinRival()
    logResult("start", started)
}

// case: race/jobs/child-against-child
fun jobsChildAgainstChild() = race {
    val parent = Job()
    val first = Job(parent)
    val second = Job(parent)
    parent.invokeOnCompletion { log("parent-completed", it) }
    parent.complete()
    startRival { second.complete() }
    first.complete()
    joinRival()
}

// case: race/jobs/new-child-against-cancel
fun jobsNewChildAgainstCancel() = race {
    val parent = Job()
    val stop = cancellation("stop")
    startRival { parent.cancel(stop) }
    val child = Job(parent)
    joinRival()
    logJobState("child", child)
    logJobState("parent", parent)
}

// case: race/jobs/complete-against-fail
fun jobsCompleteAgainstFail() = race {
    val job = Job()
    val error = failure("error")
    var rivalWon = false
    job.invokeOnCompletion { log("handler", it) }
    startRival { rivalWon = job.completeExceptionally(error) }
    val won = job.complete()
    joinRival()
    log("complete", won)
    log("fail", rivalWon)
}

// case: race/jobs/handler-against-completion
fun jobsHandlerAgainstCompletion() = race {
    val job = Job()
    val error = failure("error")
    startRival { job.completeExceptionally(error) }
    job.invokeOnCompletion { log("handler", it) }
    joinRival()
}

// case: race/jobs/child-against-parent
fun jobsChildAgainstParent() = race {
    val parent = Job()
    val child = Job(parent)
    parent.invokeOnCompletion { log("parent-completed", it) }
    startRival { child.complete() }
    parent.complete()
    joinRival()
}

// case: race/jobs/dispose-against-completion
fun jobsDisposeAgainstCompletion() = race {
    val job = Job()
    val handle = job.invokeOnCompletion { log("disposed", it) }
    job.invokeOnCompletion { log("other", it) }
    startRival { job.complete() }
    handle.dispose()
    joinRival()
}

// needs: core jobs
package kcts.cases.job.handlers

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun calledOnce(end: Ending) {
    val job = Job()
    watch("handler", job)
    log("installed")
    job.end()
    log("ended")
    job.cancel()
}

private fun installedLate(end: Ending) {
    val job = Job()
    job.end()
    val handle = watch("handler", job)
    log("installed")
    handle.dispose()
}

// case: job/handler/on-completion
fun handlerOnCompletion() = calledOnce { complete() }

// case: job/handler/on-failure
fun handlerOnFailure() = calledOnce { completeExceptionally(failure("error")) }

// case: job/handler/on-cancellation
fun handlerOnCancellation() = calledOnce { cancel(cancellation("stop")) }

// case: job/handler/installed-after-completion
fun handlerInstalledAfterCompletion() = installedLate { complete() }

// case: job/handler/installed-after-failure
fun handlerInstalledAfterFailure() = installedLate { completeExceptionally(failure("error")) }

// case: job/handler/disposed
fun handlerDisposed() {
    val job = Job()
    val before = watch("before", job)
    val kept = watch("kept", job)
    val after = watch("after", job)
    before.dispose()
    after.dispose()
    before.dispose()
    job.complete()
    kept.dispose()
}

// case: job/handler/disposed-while-completing
fun handlerDisposedWhileCompleting() {
    val job = Job()
    val child = Job(job)
    val handle = watch("disposed", job)
    job.complete()
    watch("kept", job)
    handle.dispose()
    log("child-completes")
    child.complete()
}

// case: job/handler/order
fun handlerOrder() {
    val parent = Job()
    val job = Job(parent)
    var last: DisposableHandle? = null
    watch("first", job)
    startJoin(job)
    job.invokeOnCompletion {
        logJobState("job", job)
        logChildren(parent)
        watch("nested", job)
        last?.dispose()
    }
    last = watch("last", job)
    job.complete()
    parent.complete()
}

// case: job/handler/parent-takes-its-turn
fun handlerParentTakesItsTurn() {
    val parent = Job()
    val child = Job(parent)
    watch("parent", parent)
    watch("before", child)
    parent.complete()
    watch("after", child)
    child.complete()
}

// case: job/handler/parent-waits-for-one-child-at-a-time
fun handlerParentWaitsForOneChildAtATime() {
    val parent = Job()
    val first = Job(parent)
    val second = Job(parent)
    watch("parent", parent)
    parent.complete()
    watch("before", second)
    first.complete()
    watch("after", second)
    second.complete()
}

// case: job/handler/finds-the-job-complete
fun handlerFindsTheJobComplete() {
    val job = Job()
    job.invokeOnCompletion {
        logJobState("job", job)
        watch("nested", job)
        startJoin(job)
    }
    job.complete()
}

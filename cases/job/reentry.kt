// needs: core context cancellable dispatchers jobs deferred builders
package kcts.cases.job.reentry

import kcts.*
import kotlinx.coroutines.*

private fun joinerFindsItComplete(end: CompletableDeferred<Int>.() -> Unit) {
    val job = CompletableDeferred<Int>()
    calls("other", Dispatchers.Unconfined) { job.join() }
    CaseScope(Dispatchers.Unconfined).launch(start = CoroutineStart.UNDISPATCHED) {
        job.join()
        log("is-completed", job.isCompleted)
        log("complete-again", job.complete(2))
        job.invokeOnCompletion { log("late-handler") }
        calls("await", Dispatchers.Unconfined) { job.await() }
    }
    calls("other", Dispatchers.Unconfined) { job.join() }
    gatherEvents()
    job.end()
    logGathered()
}

// case: job/reentry/joiner-inside-a-completion
fun joinerInsideACompletion() = joinerFindsItComplete { complete(1) }

// case: job/reentry/joiner-inside-a-failure
fun joinerInsideAFailure() = joinerFindsItComplete { completeExceptionally(failure("error")) }

// case: job/reentry/joiner-inside-a-cancel
fun joinerInsideACancel() = joinerFindsItComplete { cancel() }

// case: job/reentry/child-inside-its-parents-cancel
fun childInsideItsParentsCancel() {
    val job = Job()
    val scope = job + Dispatchers.Unconfined
    calls("other", scope) { stall() }
    CaseScope(scope).launch(start = CoroutineStart.UNDISPATCHED) {
        try {
            suspendCancellableCoroutine<Unit> {}
        } finally {
            logJobState("parent", job)
            logJobState("new-child", Job(job))
            log("complete", job.complete())
            job.cancel()
        }
    }
    calls("other", scope) { stall() }
    gatherEvents()
    job.cancel()
    logGathered()
    logJobState("end", job)
}

// needs: core context cancellable dispatchers jobs deferred builders lists job-helpers
package kcts.cases.await.again

import kcts.*
import kotlinx.coroutines.*

/** A child of `parent` that is cancelling until `proceed`. */
private fun lingering(parent: Job): Job {
    val job = CaseScope(scopeOf(parent)).launch(start = CoroutineStart.UNDISPATCHED) {
        withContext(NonCancellable) { stall() }
    }
    job.cancel()
    return job
}

// case: await/again/cancelling-job-is-waited-for
fun cancellingJobIsWaitedFor() {
    val job = lingering(Job())
    calls("call") { job.cancelAndJoin() }
    calls("call") { joinAll(job, job) }
    runAll()
    log("idle")
    proceed()
}

// case: await/again/cancel-children-passes-a-cancelling-one
fun cancelChildrenPassesACancellingOne() {
    val parent = Job()
    val before = Job(parent)
    lingering(parent)
    val after = Job(parent)
    parent.cancelChildren()
    logJobState("before", before)
    logJobState("after", after)
    proceed()
    parent.cancel()
}

// case: await/again/await-all-takes-one-twice
fun awaitAllTakesOneTwice() {
    val deferred = CompletableDeferred<Int>()
    calls("all") { logList("value", awaitAll(deferred, deferred)) }
    deferred.complete(1)
    runAll()
}

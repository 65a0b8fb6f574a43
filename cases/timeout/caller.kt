// needs: core context interception cancellable dispatchers delay timeouts jobs
package kcts.cases.timeout.caller

import kcts.*
import kcts.cases.timeout.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun startUnder(job: CompletableJob, block: suspend () -> Any?): CompletableJob {
    startBlock(job + clockDispatcher("clock"), block)
    return job
}

private fun stop(job: Job) = job.cancel(cancellation("stop"))

// case: timeout/caller/block-fails-in-a-child-job
fun callerBlockFailsInAChildJob() {
    val job = Job()
    var scope: Job? = null
    startUnder(job) {
        withTimeout<Any?>(100) {
            scope = named("scope", coroutineContext[Job]!!)
            log("dispatcher", coroutineContext[ContinuationInterceptor])
            job.children.forEach { log("child", it) }
            throw failure("error")
        }
    }
    logJobState("scope", scope!!)
    logJobState("job", job)
    job.complete()
}

// case: timeout/caller/stays-active-after-a-timeout
fun callerStaysActiveAfterATimeout() {
    val job = startUnder(Job()) { withTimeout(100) { suspendCancellableCoroutine<Any?> { park(it) } } }
    advance(100)
    runAll()
    logJobState("job", job)
    job.complete()
}

// case: timeout/caller/cancelled-meanwhile
fun callerCancelledMeanwhile() {
    stop(startUnder(Job()) { withTimeoutOrNull(100) { waitCancellably() } })
    runAll()
}

// case: timeout/caller/cancelled-then-expired
fun callerCancelledThenExpired() {
    stop(startUnder(Job()) { withTimeoutOrNull(100) { waitCancellably() } })
    advance(100)
    runAll()
}

// case: timeout/caller/cancelled-before
fun callerCancelledBefore() {
    val job = Job()
    stop(job)
    startUnder(job) { withTimeout(100) { giveResult() } }
}

// needs: core context dispatchers jobs
package kcts.cases.dispatch.yieldCancel

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun yieldUnderCancelledJob(dispatcher: CoroutineContext) {
    val job = Job()
    job.cancel(cancellation("stop"))
    startInPlace(job + dispatcher, yieldingBlock("a", 2))
}

// case: dispatch/yield/cancelled-before-without-dispatcher
fun yieldCancelledBeforeWithoutDispatcher() = yieldUnderCancelledJob(EmptyCoroutineContext)

// case: dispatch/yield/cancelled-before-unconfined
fun yieldCancelledBeforeUnconfined() = yieldUnderCancelledJob(Dispatchers.Unconfined)

// case: dispatch/yield/cancelled-before-on-queue
fun yieldCancelledBeforeOnQueue() = yieldUnderCancelledJob(queueDispatcher("queue"))

// case: dispatch/yield/cancelled-while-queued
fun yieldCancelledWhileQueued() {
    val job = Job()
    startInPlace(job + queueDispatcher("queue"), yieldingBlock("a", 3))
    runNext()
    job.cancel(cancellation("stop"))
    log("job-cancelled")
    runAll()
}

private fun yieldAround(endJob: CompletableJob.() -> Unit) {
    val job = Job()
    val dispatcher = KeepingDispatcher { false }
    startInPlace(job + dispatcher) { logEnding("yield") { yield() } }
    job.endJob()
    dispatcher.task.run()
    startInPlace(job + dispatcher) { logEnding("yield") { yield() } }
}

// case: dispatch/yield/job-fails
fun yieldJobFails() = yieldAround { completeExceptionally(failure("failure")) }

// case: dispatch/yield/job-completes
fun yieldJobCompletes() = yieldAround { complete() }

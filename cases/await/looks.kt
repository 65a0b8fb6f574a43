// needs: core context dispatchers jobs builders job-helpers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.await.looks

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private suspend fun parks(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

private fun look(job: Deferred<Any?>) {
    val context: CoroutineContext = job
    log("parent", job.parent)
    log("active", context.isActive)
    logResult("value") { job.getCompleted() }
    logResult("exception") { job.getCompletionExceptionOrNull() }
}

private fun withAsync(start: CoroutineStart, scenario: (Deferred<Any?>) -> Unit) {
    val parent = named("parent", SupervisorJob())
    scenario(GlobalScope.async(parent + queueDispatcher("queue"), start) { parks() })
    parent.cancel()
    runAll()
}

private fun whileEnding(end: (Job, Continuation<Any?>) -> Unit) = withAsync(CoroutineStart.UNDISPATCHED) { job ->
    val body = unpark()
    CaseScope(job).launch(start = CoroutineStart.UNDISPATCHED) { parks() }
    job.invokeOnCompletion { look(job) }
    end(job, body)
    look(job)
    unpark().resume(Unit)
}

// case: await/looks/new
fun looksNew() = withAsync(CoroutineStart.LAZY) { job ->
    look(job)
    job.children.forEach { log("child", it) }
    logJobState("job", job)
}

// case: await/looks/completing-and-completed
fun looksCompletingAndCompleted() = whileEnding { _, body -> body.resume(1) }

// case: await/looks/failing-and-failed
fun looksFailingAndFailed() = whileEnding { _, body -> body.resumeWithException(failure("error")) }

// case: await/looks/cancelling-and-cancelled
fun looksCancellingAndCancelled() = whileEnding { job, body ->
    job.cancel(cancellation("stop"))
    body.resume(1)
}

// case: await/looks/parent-of-a-scope
fun looksParentOfAScope() {
    GlobalScope.launch(queueDispatcher("queue")) {
        named("caller", coroutineContext.job)
        coroutineScope { log("parent", coroutineContext.job.parent) }
    }
    runAll()
}

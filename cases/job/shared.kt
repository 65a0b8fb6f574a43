// needs: core jobs
package kcts.cases.job.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

typealias Ending = CompletableJob.() -> Unit

/** Logs the job's cause when it completes. */
fun watch(kind: String, job: Job): DisposableHandle = job.invokeOnCompletion { log(kind, it) }

/** The exception that a complete job ended with. */
fun causeOf(job: Job): Throwable {
    var cause: Throwable? = null
    job.invokeOnCompletion { cause = it }
    return cause ?: throw failure("job-did-not-end-with-an-exception")
}

fun logChildren(job: Job) {
    val children = job.children.toList()
    children.forEach { log("child", it) }
    log("children", children.size)
}

fun logSuppressed(exception: Throwable) {
    exception.suppressedExceptions.forEach { log("suppressed", it) }
    log("suppressed", null)
}

/** Starts the function in place. It logs [kind], and `completion` if it suspended. */
fun startLogged(kind: String, context: CoroutineContext, function: suspend () -> Any?) =
    logResult(kind) { function.startCoroutineUninterceptedOrReturn(completion(context)) }

fun startJoin(job: Job, context: CoroutineContext = EmptyCoroutineContext) =
    startLogged("join", context) { job.join() }

fun startAwait(deferred: Deferred<Any?>, context: CoroutineContext = EmptyCoroutineContext) =
    startLogged("await", context) { deferred.await() }

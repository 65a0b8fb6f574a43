// needs: core context dispatchers jobs builders
package kcts.cases.builder.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

typealias Body = suspend CoroutineScope.() -> Any?

fun fails(): Any? = throw failure("error")

/** Parks the raw continuation, which no cancellation or dispatcher touches. */
suspend fun holds(): Any? {
    log("holding")
    return suspendCoroutineUninterceptedOrReturn { park(it) }
}

/** Logs the body's outcome, and then ends with it. */
inline fun logged(kind: String, body: () -> Any?): Any? {
    val result = runCatching(body)
    logResult(kind, result)
    return result.getOrThrow()
}

fun contextWith(job: Job): CoroutineContext = job + loggingHandler("reported") + queueDispatcher("queue")

fun stop(job: Job) = job.cancel(cancellation("stop"))

fun cancelledJob(): Job = Job().also { stop(it) }

/** Runs the queue, and in the mode LAZY then starts the job and runs it again. */
fun runJob(job: Job, start: CoroutineStart) {
    runAll()
    if (start == CoroutineStart.LAZY) {
        log("start", job.start())
        runAll()
    }
}

/** Calls the body in place, from a coroutine with just this context, and logs its outcome. */
fun call(kind: String, context: CoroutineContext, body: suspend () -> Any?) {
    val completion = Continuation<Unit>(context) { result -> result.onFailure { log("escaped", it) } }
    suspend { logResult(kind) { body() } }.startCoroutineUninterceptedOrReturn(completion)
}

enum class Scope { COROUTINE_SCOPE, SUPERVISOR_SCOPE, SAME_CONTEXT, SAME_DISPATCHER, OTHER_DISPATCHER }

fun enterWith(added: CoroutineContext, context: CoroutineContext, body: Body) =
    call("scope", context) { withContext(added) { logged("block") { body() } } }

fun enter(scope: Scope, context: CoroutineContext, body: Body) = when (scope) {
    Scope.COROUTINE_SCOPE -> call("scope", context) { coroutineScope { logged("block") { body() } } }
    Scope.SUPERVISOR_SCOPE -> call("scope", context) { supervisorScope { logged("block") { body() } } }
    Scope.SAME_CONTEXT -> enterWith(EmptyCoroutineContext, context, body)
    Scope.SAME_DISPATCHER -> enterWith(element("element", CaseKey()), context, body)
    Scope.OTHER_DISPATCHER -> enterWith(queueDispatcher("other"), context, body)
}

/** Enters the scope from a new job, runs the queue, and gives that job. */
fun enterAndRun(scope: Scope, body: Body): CompletableJob {
    val caller = Job()
    enter(scope, contextWith(caller), body)
    runAll()
    return caller
}

// needs: core exceptions jobs builders uncaught
package kcts.cases.job.lastResort

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** Fails a root coroutine with `error`, while [lastResort] takes what is uncaught. */
private fun failRoot(context: CoroutineContext, lastResort: (Throwable) -> Unit) {
    val job = launchParked(context)
    Thread.setDefaultUncaughtExceptionHandler { _, exception -> lastResort(exception) }
    val resumed = runCatching { unpark().resumeWithException(failure("error")) }
    Thread.setDefaultUncaughtExceptionHandler(null)
    logOutcome("resume") { resumed.getOrThrow() }
    watch("cause", job)
}

private fun logInFull(exception: Throwable) {
    log("last-resort", exception)
    logMessage("message", exception)
    log("its-cause", exception.cause)
    logSuppressed(exception)
}

// case: job/last-resort/no-handler
fun lastResortNoHandler() = failRoot(EmptyCoroutineContext) { log("last-resort", it) }

// case: job/last-resort/not-after-a-handler
fun lastResortNotAfterAHandler() = failRoot(loggingHandler("reported")) { log("last-resort", it) }

// case: job/last-resort/handler-throws
fun lastResortHandlerThrows() = failRoot(CoroutineExceptionHandler { _, _ -> throw failure("broken") }) { log("last-resort") }

// case: job/last-resort/gets-both-exceptions
fun lastResortGetsBothExceptions() = failRoot(CoroutineExceptionHandler { _, _ -> throw failure("broken") }, ::logInFull)

// case: job/last-resort/gets-a-rethrown-exception-as-it-is
fun lastResortGetsARethrownExceptionAsItIs() = failRoot(CoroutineExceptionHandler { _, exception -> throw exception }, ::logInFull)

// case: job/last-resort/handler-throws-a-cancellation
fun lastResortHandlerThrowsACancellation() =
    failRoot(CoroutineExceptionHandler { _, _ -> throw cancellation("stop") }) { log("last-resort") }

// case: job/last-resort/throws
fun lastResortThrows() {
    val supervisor = SupervisorJob()
    val job = launchParked(supervisor)
    startJoin(job)
    supervisor.complete()
    Thread.setDefaultUncaughtExceptionHandler { _, exception ->
        log("last-resort", exception)
        throw failure("broken")
    }
    val resumed = runCatching { unpark().resumeWithException(failure("error")) }
    Thread.setDefaultUncaughtExceptionHandler(null)
    logOutcome("resume") { resumed.getOrThrow() }
    watch("cause", job)
    logJobState("supervisor", supervisor)
}

// case: job/last-resort/handler-rethrows
fun lastResortHandlerRethrows() =
    failRoot(CoroutineExceptionHandler { _, exception -> throw exception }) { log("last-resort") }

// case: job/last-resort/not-for-what-has-a-way-out
fun lastResortNotForWhatHasAWayOut() {
    Thread.setDefaultUncaughtExceptionHandler { _, exception -> log("last-resort", exception) }
    Job().completeExceptionally(failure("of-job"))
    SupervisorJob().completeExceptionally(failure("of-supervisor"))
    asyncParked()
    unpark().resumeWithException(failure("of-async"))
    launchParked()
    unpark().resumeWithException(cancellation("stop"))
    val parent = Job()
    launchParked(parent)
    parent.completeExceptionally(failure("of-parent"))
    unpark().resume(Unit)
    Thread.setDefaultUncaughtExceptionHandler(null)
    watch("cause", parent)
}

// case: job/last-resort/gets-a-completion-handlers-exception
fun lastResortGetsACompletionHandlersException() {
    val job = launchParked()
    job.invokeOnCompletion { throw failure("broken") }
    Thread.setDefaultUncaughtExceptionHandler { _, exception -> log("last-resort-cause", exception.cause) }
    val resumed = runCatching { unpark().resume(Unit) }
    Thread.setDefaultUncaughtExceptionHandler(null)
    logOutcome("resume") { resumed.getOrThrow() }
    logJobState("job", job)
}

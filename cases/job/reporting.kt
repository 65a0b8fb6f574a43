// needs: core context jobs deferred builders
package kcts.cases.job.reporting

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun rootEnds(thrown: Throwable) {
    val handler = CoroutineExceptionHandler { context, exception ->
        log("job", context[Job])
        log("reported", exception)
    }
    val job = named("root", launchParked(handler))
    unpark().resumeWithException(thrown)
    watch("cause", job)
}

private fun failChildOf(parent: Job) {
    launchParked(parent + loggingHandler("child-handler"))
    unpark().resumeWithException(failure("error"))
    logJobState("parent", parent)
}

private fun underLaunch(parentUnder: (Job) -> Job) {
    val root = launchParked(loggingHandler("root-handler"))
    val body = unpark()
    failChildOf(parentUnder(root))
    body.resume(Unit)
}

// case: job/report/root-fails
fun reportRootFails() = rootEnds(failure("error"))

// case: job/report/not-a-cancellation
fun reportNotACancellation() = rootEnds(cancellation("stop"))

// case: job/report/not-for-async
fun reportNotForAsync() {
    val job = asyncParked(loggingHandler("reported"))
    unpark().resumeWithException(failure("error"))
    watch("cause", job)
}

// case: job/report/failure-after-cancellation
fun reportFailureAfterCancellation() {
    launchParked(loggingHandler("reported")).cancel(cancellation("stop"))
    unpark().resumeWithException(failure("error"))
}

// case: job/report/by-the-root-only
fun reportByTheRootOnly() = underLaunch { it }

// case: job/report/through-plain-jobs
fun reportThroughPlainJobs() = underLaunch { Job(Job(it)) }

// case: job/report/under-supervisor
fun reportUnderSupervisor() {
    val root = launchParked(loggingHandler("root-handler"))
    val body = unpark()
    val supervisor = SupervisorJob(root)
    failChildOf(supervisor)
    supervisor.complete()
    body.resume(Unit)
    watch("root-cause", root)
}

// case: job/report/under-plain-jobs
fun reportUnderPlainJobs() = failChildOf(Job(Job()))

// case: job/report/under-supervised-job
fun reportUnderSupervisedJob() {
    val supervisor = SupervisorJob()
    failChildOf(Job(supervisor))
    supervisor.complete()
}

// case: job/report/not-under-deferred
fun reportNotUnderDeferred() {
    val deferred = CompletableDeferred<Any?>()
    failChildOf(deferred)
    startAwait(deferred)
}

// case: job/report/under-finished-parent
fun reportUnderFinishedParent() = failChildOf(CompletableDeferred<Any?>().apply { complete(Unit) })

// case: job/report/once-after-the-children
fun reportOnceAfterTheChildren() {
    launchParked(launchParked(loggingHandler("reported")))
    unpark().resumeWithException(failure("first"))
    log("child-ends")
    unpark().resumeWithException(failure("second"))
}

// case: job/report/before-completion
fun reportBeforeCompletion() {
    val handler = CoroutineExceptionHandler { context, _ ->
        logJobState("job", context.job)
        logJobState("late", asyncParked(context.job))
        logChildren(context.job)
    }
    watch("ended", launchParked(handler))
    unpark().resumeWithException(failure("error"))
    log("late-child-ends")
    unpark().resume(Unit)
}

// case: job/ensure-active/finds-the-job-in-a-context
fun ensureActiveFindsTheJobInAContext() {
    logOutcome("empty") { EmptyCoroutineContext.ensureActive() }
    val job = Job()
    val context = job + loggingHandler("reported")
    job.cancel(cancellation("stop"))
    logOutcome("with-job") { context.ensureActive() }
    logOutcome("without-job") { context.minusKey(Job).ensureActive() }
    logOutcome("non-cancellable") { (context + NonCancellable).ensureActive() }
}

// case: job/report/under-non-cancellable
fun reportUnderNonCancellable() = failChildOf(NonCancellable)

// case: job/report/with-the-failed-coroutines-context
fun reportWithTheFailedCoroutinesContext() {
    val supervisor = SupervisorJob()
    val key = CaseKey()
    val handler = CoroutineExceptionHandler { context, _ ->
        log("element", context[key])
        log("job", context[Job])
    }
    named("child", launchParked(supervisor + element("element", key) + handler))
    unpark().resumeWithException(failure("error"))
    supervisor.complete()
}

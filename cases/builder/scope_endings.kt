// needs: core context cancellable dispatchers jobs builders
package kcts.cases.builder.scopeEndings

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun throwsCancellation(scope: Scope) {
    val caller = enterAndRun(scope) {
        launch(start = CoroutineStart.UNDISPATCHED) { logged("child") { waits() } }
        throw cancellation("stop")
    }
    caller.complete()
    logJobState("caller", caller)
}

private fun failsWhenCancelled(scope: Scope) {
    stop(enterAndRun(scope) { holds() })
    unpark().resumeWithException(failure("error"))
    runAll()
}

private fun completesItsJob(scope: Scope) {
    var job: Job? = null
    val caller = enterAndRun(scope) {
        job = named("job", coroutineContext.job)
        job
    }
    logJobState("job", job!!)
    caller.complete()
    logJobState("caller", caller)
}

// case: builder/coroutine-scope/block-throws-a-cancellation
fun coroutineScopeBlockThrowsACancellation() = throwsCancellation(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/block-throws-a-cancellation
fun supervisorScopeBlockThrowsACancellation() = throwsCancellation(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-block-throws-a-cancellation
fun withContextSameDispatcherBlockThrowsACancellation() = throwsCancellation(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-block-throws-a-cancellation
fun withContextOtherDispatcherBlockThrowsACancellation() = throwsCancellation(Scope.OTHER_DISPATCHER)

// case: builder/coroutine-scope/fails-after-a-cancellation
fun coroutineScopeFailsAfterACancellation() = failsWhenCancelled(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/fails-after-a-cancellation
fun supervisorScopeFailsAfterACancellation() = failsWhenCancelled(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-fails-after-a-cancellation
fun withContextSameDispatcherFailsAfterACancellation() = failsWhenCancelled(Scope.SAME_DISPATCHER)

// case: builder/coroutine-scope/completes-its-job
fun coroutineScopeCompletesItsJob() = completesItsJob(Scope.COROUTINE_SCOPE)

// case: builder/supervisor-scope/completes-its-job
fun supervisorScopeCompletesItsJob() = completesItsJob(Scope.SUPERVISOR_SCOPE)

// case: builder/with-context/same-dispatcher-completes-its-job
fun withContextSameDispatcherCompletesItsJob() = completesItsJob(Scope.SAME_DISPATCHER)

// case: builder/with-context/other-dispatcher-completes-its-job
fun withContextOtherDispatcherCompletesItsJob() = completesItsJob(Scope.OTHER_DISPATCHER)

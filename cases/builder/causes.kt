// needs: core context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.causes

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun failureFromCancellation() = named("error", RuntimeException("error", cancellation("cause")))

private fun launchUndispatched(exception: Throwable) {
    val parent = Job()
    GlobalScope.launch(contextWith(parent), CoroutineStart.UNDISPATCHED) { logged("block") { throw exception } }
    logJobState("parent", parent)
    parent.complete()
}

// case: builder/causes/failure-from-a-cancellation-is-a-failure
fun causesFailureFromACancellationIsAFailure() = launchUndispatched(failureFromCancellation())

// case: builder/causes/cancellation-from-a-failure-is-a-cancellation
fun causesCancellationFromAFailureIsACancellation() =
    launchUndispatched(named("stop", CancellationException("stop", failure("cause"))))

// case: builder/causes/scope-throws-the-failure-not-its-cause
fun causesScopeThrowsTheFailureNotItsCause() =
    enter(Scope.COROUTINE_SCOPE, EmptyCoroutineContext) { throw failureFromCancellation() }

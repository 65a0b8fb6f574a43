// needs: core context cancellable dispatchers delay jobs deferred builders job-helpers
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.await.helpers

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: await/helpers/await-cancellation-waits
fun awaitCancellationWaits() {
    val caller = calls("wait", timedScopeOf()) {
        delay(1)
        awaitCancellation()
    }
    runAll()
    advance(1)
    advance(1L shl 42) // over a century
    runAll()
    log("idle")
    caller.cancel()
    runAll()
}

// case: await/helpers/cancel-and-join-waits-for-the-end
fun cancelAndJoinWaitsForTheEnd() {
    val job = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        try {
            awaitCancellation()
        } finally {
            withContext(NonCancellable) { stall() }
            log("cleaned")
        }
    }
    calls("call") { job.cancelAndJoin() }
    runAll()
    log("idle")
    proceed()
}

// case: await/helpers/cancelled-caller-still-cancels
fun cancelledCallerStillCancels() {
    val job = Job()
    calls("call") {
        currentCoroutineContext().cancel()
        job.cancelAndJoin()
    }
    runAll()
    logJobState("job", job)
}

// case: await/helpers/cancel-children-spares-the-parent
fun cancelChildrenSparesTheParent() {
    val parent = Job()
    val first = Job(parent)
    val second = Job(parent)
    val grandchild = Job(second)
    parent.cancelChildren()
    logJobState("first", first)
    logJobState("grandchild", grandchild)
    logJobState("parent", parent)
    val late = Job(parent)
    logJobState("late", late)
    parent.cancel()
}

// case: await/helpers/completed-value
fun completedValue() {
    val deferred = CompletableDeferred<Int>()
    logEnding("early") { deferred.getCompleted() }
    deferred.complete(1)
    logEnding("value") { deferred.getCompleted() }
    logEnding("exception") { deferred.getCompletionExceptionOrNull() }
}

// case: await/helpers/completed-failure
fun completedFailure() {
    val deferred = CompletableDeferred<Int>()
    logEnding("early") { deferred.getCompletionExceptionOrNull() }
    deferred.completeExceptionally(failure("error"))
    logEnding("value") { deferred.getCompleted() }
    logEnding("exception") { deferred.getCompletionExceptionOrNull() }
}

// case: await/helpers/completing-is-not-completed
fun completingIsNotCompleted() {
    val deferred = CompletableDeferred<Int>()
    val child = Job(deferred)
    deferred.complete(1)
    logEnding("early") { deferred.getCompleted() }
    child.complete()
    logEnding("value") { deferred.getCompleted() }
}

// case: await/helpers/parent-until-the-end
fun parentUntilTheEnd() {
    val parent = named("parent", Job())
    val child = Job(parent)
    log("root", parent.parent)
    log("child", child.parent)
    child.complete()
    log("ended", child.parent)
    parent.complete()
}

// case: await/helpers/context-is-active-without-a-job
fun contextIsActiveWithoutAJob() {
    val job = Job()
    val context = job + element("element", CaseKey())
    log("empty", EmptyCoroutineContext.isActive)
    log("job", context.isActive)
    job.cancel()
    log("job", context.isActive)
}

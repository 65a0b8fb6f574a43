// needs: core context cancellable dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.undispatched

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private suspend fun CoroutineScope.waitsWithoutFrame() {
    log("waiting")
    return suspendCancellableCoroutine { park(it) }
}

// case: builder/undispatched/does-not-wait-in-the-event-loop
fun undispatchedDoesNotWaitInTheEventLoop() {
    GlobalScope.launch(Dispatchers.Unconfined) {
        logged("outer") {
            launch(start = CoroutineStart.UNDISPATCHED) { logged("inner") { "value" } }
            Unit
        }
    }
}

// case: builder/undispatched/forms-no-event-loop
fun undispatchedFormsNoEventLoop() {
    GlobalScope.launch(Dispatchers.Unconfined, CoroutineStart.UNDISPATCHED) {
        logged("outer") {
            GlobalScope.launch(Dispatchers.Unconfined) { logged("inner") { "value" } }
            Unit
        }
    }
}

// case: builder/undispatched/reference-resumes-through-the-dispatcher
fun undispatchedReferenceResumesThroughTheDispatcher() {
    val block = CoroutineScope::waitsWithoutFrame
    val job = GlobalScope.launch(queueDispatcher("queue"), CoroutineStart.UNDISPATCHED, block)
    unpark().resume(Unit)
    logJobState("job", job)
    runAll()
    logJobState("job", job)
}

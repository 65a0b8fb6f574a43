// needs: core context dispatchers jobs builders deferred job-helpers select produce flows shared-flows state-flows
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.cancellable.waits

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*

private fun callCancelled(kind: String, wait: suspend () -> Any?) {
    calls(kind) {
        cancel()
        wait()
    }
    log("returned")
    runAll()
}

// case: cancellable/waits/for-jobs-throw-in-place
fun forJobsThrowInPlace() {
    val deferred = CompletableDeferred<Int>()
    callCancelled("await-all") { logList("got", awaitAll(deferred)) }
    callCancelled("await-cancellation") { awaitCancellation() }
    callCancelled("select") { select<Unit> { deferred.onJoin { log("joined") } } }
    deferred.cancel()
}

// case: cancellable/waits/for-a-close-throws-in-place
fun forACloseThrowsInPlace() {
    val job = Job()
    CaseScope(scopeOf(job)).produce<Int> {
        job.cancel()
        logEnding("await-close") { awaitClose { log("cleanup") } }
    }
    runNext()
    log("returned")
    runAll()
}

// case: cancellable/waits/for-hot-flows-throw-in-place
fun forHotFlowsThrowInPlace() {
    val flow = MutableSharedFlow<Int>()
    callCancelled("collect") { flow.collect { log("got", it) } }

    calls("state") { MutableStateFlow(0).collect { currentCoroutineContext().cancel() } }
    log("returned")
    runAll()

    val subscriber = calls("subscriber", Dispatchers.Unconfined) { flow.collect { log("got", it) } }
    callCancelled("emit") { flow.emit(1) }
    subscriber.cancel()
}

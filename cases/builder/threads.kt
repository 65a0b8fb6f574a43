// needs: core context interception threads jobs builders executors blocking
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.threads

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlin.coroutines.intrinsics.*

private fun CoroutineScope.isOnDefault() = coroutineContext[ContinuationInterceptor] === Dispatchers.Default

private suspend fun goToThePool() = withContext(Dispatchers.Default) {
    logged("block") {
        awaitSignal("suspended")
        "value"
    }
}

private fun inCancelledParent(dispatcher: CoroutineContext, start: CoroutineStart = CoroutineStart.DEFAULT) {
    runBlocking {
        val scope = this + cancelledJob() + dispatcher
        logged("join") { scope.launch(start = start) { logged("block") { "value" } }.join() }
    }
}

private fun launchWithoutDispatcher(start: CoroutineStart) {
    val job = GlobalScope.launch(start = start) { logged("block") { isOnDefault() } }
    job.start()
    job.invokeOnCompletion { signal("done") }
    awaitSignal("done")
}

// case: builder/threads/launch-without-a-dispatcher-gets-default
fun threadsLaunchWithoutADispatcherGetsDefault() = launchWithoutDispatcher(CoroutineStart.DEFAULT)

// case: builder/threads/undispatched-async-gets-default-too
fun threadsUndispatchedAsyncGetsDefaultToo() {
    GlobalScope.async(element("element", CaseKey()), CoroutineStart.UNDISPATCHED) { logged("block") { isOnDefault() } }
}

// case: builder/threads/with-context-comes-back-to-its-thread
fun threadsWithContextComesBackToItsThread() {
    runBlocking {
        logged("scope") {
            // The event loop gets to this child only when the caller has suspended.
            launch { signal("suspended") }
            goToThePool()
        }
    }
}

// case: builder/threads/caller-without-a-dispatcher-stays-there
fun threadsCallerWithoutADispatcherStaysThere() {
    val caller = suspend { logged("scope") { goToThePool() } }
    val completion = Continuation<Any?>(EmptyCoroutineContext) { signal("done") }
    logResult("start") { caller.startCoroutineUninterceptedOrReturn(completion) }
    signal("suspended")
    awaitSignal("done")
}

// case: builder/threads/cancelled-launch-never-runs-on-the-loop
fun threadsCancelledLaunchNeverRunsOnTheLoop() = inCancelledParent(EmptyCoroutineContext)

// case: builder/threads/cancelled-launch-never-runs-on-default
fun threadsCancelledLaunchNeverRunsOnDefault() = inCancelledParent(Dispatchers.Default)

// case: builder/threads/lazy-launch-gets-default-too
fun threadsLazyLaunchGetsDefaultToo() = launchWithoutDispatcher(CoroutineStart.LAZY)

// case: builder/threads/atomic-launch-gets-default-too
fun threadsAtomicLaunchGetsDefaultToo() = launchWithoutDispatcher(CoroutineStart.ATOMIC)

// case: builder/threads/cancelled-atomic-launch-runs-on-the-loop
fun threadsCancelledAtomicLaunchRunsOnTheLoop() = inCancelledParent(EmptyCoroutineContext, CoroutineStart.ATOMIC)

// case: builder/threads/cancelled-atomic-launch-runs-on-default
fun threadsCancelledAtomicLaunchRunsOnDefault() = inCancelledParent(Dispatchers.Default, CoroutineStart.ATOMIC)

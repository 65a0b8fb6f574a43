// needs: core context interception threads jobs builders executors blocking
@file:OptIn(DelicateCoroutinesApi::class)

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

private fun inCancelledParent(dispatcher: CoroutineContext) {
    runBlocking {
        val scope = this + cancelledJob() + dispatcher
        logged("join") { scope.launch { logged("block") { "value" } }.join() }
    }
}

// case: builder/threads/launch-without-a-dispatcher-gets-default
fun threadsLaunchWithoutADispatcherGetsDefault() {
    GlobalScope.launch { logged("block") { isOnDefault() } }.invokeOnCompletion { signal("done") }
    awaitSignal("done")
}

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

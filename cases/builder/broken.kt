// needs: core exceptions context interception dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.broken

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class BrokenDispatcher : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) {
        throw failure("error")
    }
}

private fun brokenInterceptor() = interceptor({ throw failure("error") }, { throw failure("error") })

/** Kotlin wraps the exception in some releases and not in others. */
private fun rootCause(exception: Throwable) = exception.cause ?: exception

private fun asyncOn(broken: ContinuationInterceptor) {
    val parent = Job()
    logOutcome("async") { GlobalScope.async(contextWith(parent) + broken) { logged("block") { "value" } } }
    logJobState("parent", parent)
}

private fun lazyJob() =
    GlobalScope.launch(loggingHandler("reported") + BrokenDispatcher(), CoroutineStart.LAZY) {
        logged("block") { "value" }
    }

private fun wayBackTo(broken: ContinuationInterceptor) {
    val handler = CoroutineExceptionHandler { _, exception -> log("reported", rootCause(exception)) }
    enter(Scope.OTHER_DISPATCHER, handler + broken) { "value" }
    runAllCatching()
}

// case: builder/broken/async-when-the-dispatcher-throws
fun brokenAsyncWhenTheDispatcherThrows() = asyncOn(BrokenDispatcher())

// case: builder/broken/async-when-the-interceptor-throws
fun brokenAsyncWhenTheInterceptorThrows() = asyncOn(brokenInterceptor())

// case: builder/broken/atomic-async-throws
fun brokenAtomicAsyncThrows() = logOutcome("async") {
    try {
        GlobalScope.async(BrokenDispatcher(), CoroutineStart.ATOMIC) { logged("block") { "value" } }
    } catch (e: Throwable) {
        throw rootCause(e)
    }
}

// case: builder/broken/lazy-start-throws
fun brokenLazyStartThrows() {
    val job = lazyJob()
    logOutcome("start") { job.start() }
    logJobState("job", job)
}

// case: builder/broken/lazy-parent-cannot-start
fun brokenLazyParentCannotStart() {
    val context = contextWith(lazyJob())
    logOutcome("launch") { GlobalScope.launch(context, CoroutineStart.UNDISPATCHED) { logged("block") { "value" } } }
    enter(Scope.COROUTINE_SCOPE, lazyJob()) { "value" }
}

// case: builder/broken/with-context-throws-once
fun brokenWithContextThrowsOnce() {
    val caller = Job()
    enterWith(BrokenDispatcher(), contextWith(caller)) { "value" }
    runAll()
    caller.complete()
    logJobState("caller", caller)
}

// case: builder/broken/undispatched-start-then-yield
fun brokenUndispatchedStartThenYield() {
    val job = GlobalScope.launch(loggingHandler("reported") + BrokenDispatcher(), CoroutineStart.UNDISPATCHED) {
        log("yielding")
        yield()
    }
    job.invokeOnCompletion { log("cause", it) }
}

// case: builder/broken/way-back-when-the-dispatcher-throws
fun brokenWayBackWhenTheDispatcherThrows() = wayBackTo(BrokenDispatcher())

// case: builder/broken/way-back-when-the-interceptor-throws
fun brokenWayBackWhenTheInterceptorThrows() = wayBackTo(brokenInterceptor())

// needs: core context interception dispatchers jobs deferred builders channels select mutex semaphore
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.intercept.waits

import kcts.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*
import kotlinx.coroutines.sync.*

/** The caller of one wait, and what it can wait for. */
private class Caller(val name: String) {
    var isIntercepted = false
    var isInWrapper = false
    val gate = CompletableDeferred<Any?>()
    val empty = Channel<Any?>()
    val full = Channel<Any?>()
    val mutex = Mutex(locked = true)
    val semaphore = Semaphore(1, 1)

    /** Gives the outcome of a wait that does not suspend, or else null. */
    fun start(context: CoroutineContext, wait: suspend Caller.() -> Any?): Result<Any?>? {
        val completion = Continuation<Any?>(context) { result ->
            if (isIntercepted && !isInWrapper) log("bypassed")
            logEnd(result)
        }
        val result = runCatching { wait.startCoroutineUninterceptedOrReturn(this, completion) }
        return if (result.getOrNull() === COROUTINE_SUSPENDED) null else result
    }

    fun logEnd(result: Result<Any?>) = logEnding(name) { result.getOrThrow() }
}

private fun plainInterceptor(caller: Caller): CoroutineContext {
    caller.isIntercepted = true
    return interceptor(
        intercept = { wrapped ->
            wrapper(wrapped) { result ->
                val outer = caller.isInWrapper
                caller.isInWrapper = true
                wrapped.resumeWith(result)
                caller.isInWrapper = outer
            }
        },
        release = {},
    )
}

private fun eachWait(isCancelled: Boolean, interceptorOf: (Caller) -> CoroutineContext) {
    // Starts the wait, may cancel it, and then gives it whatever it could be waiting for.
    fun waits(name: String, wait: suspend Caller.() -> Any?) {
        val caller = Caller(name)
        val job = Job()
        if (caller.start(job + interceptorOf(caller), wait) != null) log("did-not-suspend")
        runAll()
        if (isCancelled) job.cancel()
        caller.gate.complete(1)
        caller.empty.trySend(1)
        caller.full.tryReceive()
        caller.mutex.unlock()
        caller.semaphore.release()
        runAll()
        job.complete()
    }

    val queue = queueDispatcher("queue")
    waits("join") { gate.join() }
    waits("await") { gate.await() }
    waits("send") { full.send(1) }
    waits("receive") { empty.receive() }
    waits("on-send") { select<Any?> { full.onSend(1) { 1 } } }
    waits("on-receive") { select<Any?> { empty.onReceive { it } } }
    waits("on-await") { select<Any?> { gate.onAwait { it } } }
    waits("lock") { mutex.lock() }
    waits("acquire") { semaphore.acquire() }
    waits("in-scope") { coroutineScope { gate.await() } }
    waits("elsewhere") { withContext(queue) { gate.await() } }
    waits("for-child") { coroutineScope { launch(queue) { gate.join() }; 1 } }
}

// case: intercept/waits/end-through-the-wrapper
fun endThroughTheWrapper() = eachWait(isCancelled = false) { plainInterceptor(it) }

// case: intercept/waits/are-cancelled-through-the-wrapper
fun areCancelledThroughTheWrapper() = eachWait(isCancelled = true) { plainInterceptor(it) }

// case: intercept/waits/end-with-no-interceptor
fun endWithNoInterceptor() = eachWait(isCancelled = false) { EmptyCoroutineContext }

// case: intercept/waits/are-cancelled-with-no-interceptor
fun areCancelledWithNoInterceptor() = eachWait(isCancelled = true) { EmptyCoroutineContext }

private fun yieldsIn(name: String, job: Job) {
    val caller = Caller(name)
    val result = caller.start(job + plainInterceptor(caller)) { yield() }
    if (result == null) log("suspended") else caller.logEnd(result)
}

// case: intercept/waits/yield-passes-the-wrapper-by
fun yieldPassesTheWrapperBy() {
    val job = Job()
    yieldsIn("active", job)
    job.cancel()
    yieldsIn("cancelled", job)
}

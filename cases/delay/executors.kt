// needs: core context interception threads delay jobs builders executors blocking timers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.delay.executors

import kcts.*
import kcts.cases.delay.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: delay/executors/stays-on-single-thread
fun executorsStaysOnSingleThread() {
    val single = newSingleThreadContext("single")
    var sameThread = false
    logOutcome("run-blocking") {
        runBlocking(single) {
            val thread = threadId()
            delay(SHORT)
            sameThread = threadId() == thread
        }
    }
    log("same-thread", sameThread)
    single.close()
}

// case: delay/executors/waits-on-default
fun executorsWaitsOnDefault() {
    startShortDelay(Dispatchers.Default)
    awaitSignal("done")
}

// case: delay/executors/cancelled-on-single-thread
fun executorsCancelledOnSingleThread() {
    val single = newSingleThreadContext("single")
    val job = Job()
    val completion = Continuation<Unit>(job + single) {
        logResult("completion", it)
        signal("done")
    }
    logResult("start") { suspend { delay(HOUR) }.startCoroutineUninterceptedOrReturn(completion) }
    stopJob(job)
    awaitSignal("done")
    single.close()
}

// case: delay/executors/closed-dispatcher-cancels
fun executorsClosedDispatcherCancels() {
    val single = newSingleThreadContext("single")
    val job = Job()
    single.close()
    if (startShortDelay(job + single)) awaitSignal("done")
    logJobState("job", job)
}

// case: delay/executors/timer-outlives-run-blocking
fun executorsTimerOutlivesRunBlocking() {
    var waited = false
    runBlocking {
        val began = nanosNow()
        val completion = Continuation<Unit>(coroutineContext[ContinuationInterceptor]!!) {
            waited = it.isSuccess && nanosNow() - began >= SHORT * MILLISECOND
            signal("done")
        }
        logResult("start") { suspend { delay(SHORT) }.startCoroutineUninterceptedOrReturn(completion) }
    }
    awaitSignal("done")
    log("waited", waited)
}

// case: delay/executors/timer-from-other-thread-wakes-the-loop
fun executorsTimerFromOtherThreadWakesTheLoop() {
    lateinit var setter: CaseThread
    logOutcome("run-blocking") {
        runBlocking {
            val child = Job(coroutineContext[Job])
            setter = spawn("thread1") {
                holdThread(2)
                launch(start = CoroutineStart.UNDISPATCHED) { delay(SHORT) }
                child.complete()
            }
        }
    }
    setter.join()
}

// needs: core create safe threads executors timers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.dispatch.singleThread

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private fun threadOf(dispatcher: CoroutineDispatcher, noted: String): Any? {
    var thread: Any? = null
    startQuietly(dispatcher) {
        thread = threadId()
        signal(noted)
    }
    awaitSignal(noted)
    return thread
}

// case: dispatch/single-thread/resumes-on-its-thread
fun singleThreadResumesOnItsThread() {
    val single = newSingleThreadContext("single")
    logResult("start") { waitingBlock().startCoroutineUninterceptedOrReturn(signallingCompletion(single)) }
    unpark().resume("value")
    awaitSignal("done")
    single.close()
}

// case: dispatch/single-thread/has-a-thread-of-its-own
fun singleThreadHasAThreadOfItsOwn() {
    val one = newSingleThreadContext("one")
    val other = newSingleThreadContext("other")
    val first = threadOf(one, "first")
    log("other-is-same", threadOf(other, "second") == first)
    log("again-is-same", threadOf(one, "third") == first)
    one.close()
    other.close()
}

// case: dispatch/single-thread/close-loses-no-task
fun singleThreadCloseLosesNoTask() {
    val single = newSingleThreadContext("single")
    var count = 0
    repeat(100) { startQuietly(single) { if (++count == 100) signal("done") } }
    single.close()
    single.close()
    awaitSignal("done")
    log("ran", count)
}

// case: dispatch/single-thread/keeps-order-and-close-does-not-wait
fun singleThreadKeepsOrderAndCloseDoesNotWait() {
    val single = newSingleThreadContext("single")
    var closed = false
    startQuietly(single) {
        waitAtMost(2000) { closed }
        log("a")
        signal("a")
    }
    startQuietly(single) {
        log("b")
        signal("b")
    }
    suspend { log("c") }.startCoroutine(signallingCompletion(single))
    single.close()
    log("closed")
    locked { closed = true }
    for (name in listOf("a", "b", "done")) awaitSignal(name)
}

// case: dispatch/single-thread/closed-by-its-own-task
fun singleThreadClosedByItsOwnTask() {
    val single = newSingleThreadContext("single")
    suspend { single.close() }.startCoroutine(signallingCompletion(single))
    awaitSignal("done")
}

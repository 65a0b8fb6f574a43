// needs: core create context threads dispatchers jobs builders thread-elements flows channel-flows
package kcts.cases.element.unwinding

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private class Counting : ThreadContextElement<Unit> {
    companion object : CoroutineContext.Key<Counting>

    override val key: CoroutineContext.Key<*> get() = Counting
    var depth = 0

    override fun updateThreadContext(context: CoroutineContext) {
        depth++
    }

    override fun restoreThreadContext(context: CoroutineContext, oldState: Unit) {
        depth--
    }
}

private fun endBadly(dispatcher: CoroutineContext, isInside: Boolean, wait: suspend (Job) -> Unit) {
    val element = Counting()
    val gate = Job()
    val context = (if (isInside) dispatcher else dispatcher + element) + CoroutineExceptionHandler { _, _ -> log("reported") }
    val body = suspend { if (isInside) withContext(element) { wait(gate) } else wait(gate) }
    body.startCoroutine(Continuation(context) { throw failure("error") })
    runAllCatching()
    gate.complete()
    runAllCatching()
    log("unrestored", element.depth)
    CaseScope(Dispatchers.Unconfined).launch { log("next") }
}

private fun waits() = listOf<suspend (Job) -> Unit>(
    {},
    { gate -> gate.join() },
    { gate -> coroutineScope { launch(queueDispatcher("other") + threadLocalElement("b", Counting)) { gate.join() } } },
)

private fun completionThrows(dispatcher: CoroutineContext) {
    for (wait in waits()) {
        endBadly(dispatcher, false, wait)
        endBadly(dispatcher, true, wait)
    }
}

// case: element/unwinding/completion-throws-in-a-task
fun completionThrowsInATask() = completionThrows(queueDispatcher("queue"))

// case: element/unwinding/completion-throws-on-unconfined
fun completionThrowsOnUnconfined() = completionThrows(Dispatchers.Unconfined)

private fun blockReturns(dispatcher: CoroutineContext) {
    for (wait in waits().drop(1)) {
        val element = Counting()
        val gate = Job()
        CaseScope(dispatcher).launch {
            withContext(element) { wait(gate) }
            log("outside", element.depth)
        }
        runAll()
        gate.complete()
        runAll()
        log("unrestored", element.depth)
    }
}

// case: element/unwinding/with-context-returns-in-a-task
fun withContextReturnsInATask() = blockReturns(queueDispatcher("queue"))

// case: element/unwinding/with-context-returns-on-unconfined
fun withContextReturnsOnUnconfined() = blockReturns(Dispatchers.Unconfined)

// case: element/unwinding/completion-returns-on-unconfined
fun completionReturnsOnUnconfined() {
    val element = Counting()
    suspend {}.startCoroutine(completion(Dispatchers.Unconfined + element))
    log("unrestored", element.depth)
}

// case: element/unwinding/undispatched-block-throws-at-once
fun undispatchedBlockThrowsAtOnce() {
    val element = Counting()
    CaseScope(scopeOf() + element).async(start = CoroutineStart.UNDISPATCHED) { throw failure("error") }
    log("unrestored", element.depth)
}

// case: element/unwinding/upstream-of-flow-on-throws-at-once
fun upstreamOfFlowOnThrowsAtOnce() {
    val element = Counting()
    calls("collect") { flow<Int> { throw failure("upstream") }.flowOn(element).collect { log("got") } }
    runAll()
    log("unrestored", element.depth)
}

// needs: core context threads cancellable dispatchers delay jobs builders thread-elements
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.element.resumes

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: element/resumes/each-way-to-start
fun eachWayToStart() {
    val scope = CaseScope(scopeOf() + threadLocalElement("a", CaseKey()))
    for (start in CoroutineStart.values()) {
        scope.async(start = start) { logThreadLocal("body") }.start()
        runAll()
        logThreadLocal("after")
    }
}

// case: element/resumes/each-way-to-go-on
fun eachWayToGoOn() {
    val key = CaseKey()
    val b = threadLocalElement("b", key)
    calls("call", timedScopeOf() + threadLocalElement("a", key)) {
        yield()
        logThreadLocal("yield")
        delay(1)
        logThreadLocal("delay")
        coroutineScope { launch(b) { yield() } }
        logThreadLocal("scope")
        withContext(b) { launch(b) { yield() } }
        logThreadLocal("child")
        withContext(b + queueDispatcher("other")) { logThreadLocal("there") }
        logThreadLocal("back")
        logEnding("inner") {
            withContext(b) {
                yield()
                throw failure("error")
            }
        }
        logThreadLocal("failure")
        logEnding("inner") { withContext(b) { throw failure("error") } }
        logThreadLocal("at-once")
    }
    passUntil(1)
    logThreadLocal("after")
}

// case: element/resumes/inside-another-coroutine
fun insideAnotherCoroutine() {
    val key = CaseKey()
    val gate = Job()
    calls("inner", Dispatchers.Unconfined + threadLocalElement("b", key)) {
        gate.join()
        logThreadLocal("resumed")
    }
    calls("outer", scopeOf() + threadLocalElement("a", key)) {
        yield()
        gate.cancel()
        logThreadLocal("resumer")
    }
    runAll()
    logThreadLocal("after")
}

private class Slot(private val number: Int) : ThreadContextElement<Int> {
    override val key = object : CoroutineContext.Key<Slot> {}
    var depth = 0
    var mistakes = 0

    override fun updateThreadContext(context: CoroutineContext): Int {
        depth++
        if (context[key] == null || context[Job] == null) mistakes++
        return number
    }

    override fun restoreThreadContext(context: CoroutineContext, oldState: Int) {
        depth--
        if (context[key] == null || oldState != number) mistakes++
    }
}

// case: element/resumes/each-of-many-gets-its-own-state
fun eachOfManyGetsItsOwnState() {
    val slots = List(20) { Slot(it) }
    CaseScope(slots.fold(scopeOf()) { scope, slot -> scope + slot }).launch {
        yield()
        log("inside", slots.count { it.depth != 0 })
    }
    runAll()
    log("after", slots.count { it.depth != 0 })
    log("mistakes", slots.sumOf { it.mistakes })
}

// needs: core context cancellable dispatchers jobs deferred builders lists job-helpers
package kcts.cases.await.several

import kcts.*
import kotlinx.coroutines.*

// case: await/several/values-keep-their-order
fun valuesKeepTheirOrder() {
    val a = CompletableDeferred<Int>()
    val b = CompletableDeferred<Int>()
    val c = CompletableDeferred<Int>()
    b.complete(2)
    calls("all") { logList("value", awaitAll(a, b, c, a)) }
    c.complete(3)
    runAll()
    log("idle")
    a.complete(1)
    runAll()
}

// case: await/several/none-gives-an-empty-list
fun noneGivesAnEmptyList() {
    calls("all") { logList("value", awaitAll<Int>()) }
    runAll()
}

// case: await/several/first-failure-ends-it
fun firstFailureEndsIt() {
    val a = CompletableDeferred<Int>()
    val b = CompletableDeferred<Int>()
    val c = CompletableDeferred<Int>()
    calls("all") { logList("value", awaitAll(a, b, c)) }
    c.completeExceptionally(failure("first"))
    b.completeExceptionally(failure("second"))
    runAll()
    logJobState("other", a)
    a.complete(1)
    runAll()
}

// case: await/several/earlier-failure-ends-it
fun earlierFailureEndsIt() {
    val a = CompletableDeferred<Int>()
    val b = CompletableDeferred<Int>()
    b.cancel()
    calls("all") { logList("value", awaitAll(a, b)) }
    runAll()
    log("idle")
    a.complete(1)
    runAll()
}

// case: await/several/cancelled-caller-spares-them
fun cancelledCallerSparesThem() {
    val a = CompletableDeferred<Int>()
    val caller = calls("all") { logList("value", awaitAll(a)) }
    caller.cancel()
    runAll()
    logJobState("deferred", a)
    a.complete(1)
    runAll()
}

// case: await/several/cancelled-promptly
fun cancelledPromptly() {
    val a = CompletableDeferred<Int>()
    val caller = calls("all") { logList("value", awaitAll(a)) }
    a.complete(1)
    caller.cancel()
    runAll()
}

// case: await/several/starts-every-lazy-one
fun startsEveryLazyOne() {
    val a = CaseScope(scopeOf()).async(start = CoroutineStart.LAZY) {
        stall()
        1
    }
    val b = CaseScope(scopeOf()).async(start = CoroutineStart.LAZY) {
        log("second")
        2
    }
    calls("all") { logList("value", awaitAll(a, b)) }
    runAll()
    log("idle")
    proceed()
}

// case: await/several/join-all-ignores-failures
fun joinAllIgnoresFailures() {
    val a = Job()
    val b = Job()
    calls("all") { joinAll(a, b) }
    b.completeExceptionally(failure("error"))
    runAll()
    log("idle")
    a.cancel()
    runAll()
    calls("none") { joinAll() }
}

// case: await/several/join-all-is-cancellable
fun joinAllIsCancellable() {
    val a = Job()
    val b = Job()
    val caller = calls("all") { joinAll(a, b) }
    a.complete()
    runAll()
    caller.cancel()
    runAll()
    logJobState("job", b)
    b.complete()
}

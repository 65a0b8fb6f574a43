// needs: core context dispatchers jobs deferred builders lists job-helpers
package kcts.cases.await.lists

import kcts.*
import kotlinx.coroutines.*

private const val MANY = 70

private fun waitsForMany(straggler: Int) {
    val all = List(MANY) { CompletableDeferred<Int>() }
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        var inPlace = 0
        for (value in all.awaitAll()) if (value == inPlace) inPlace += 1
        log("in-place", inPlace)
    }
    val joiner = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { all.joinAll() }
    for (i in MANY - 1 downTo 0) if (i != straggler) all[i].complete(i)
    runAll()
    logJobState("joiner", joiner)
    all[straggler].complete(straggler)
    runAll()
    logJobState("joiner", joiner)
}

private fun lazyJob(name: String): Job = CaseScope(scopeOf()).launch(start = CoroutineStart.LAZY) { log(name) }

// case: await/lists/first-of-many-ends-last
fun listsFirstOfManyEndsLast() = waitsForMany(0)

// case: await/lists/last-of-many-ends-last
fun listsLastOfManyEndsLast() = waitsForMany(MANY - 1)

// case: await/lists/last-of-many-is-cancelled
fun listsLastOfManyIsCancelled() {
    val all = List(MANY) { CompletableDeferred<Int>() }
    calls("all") { logList("value", all.awaitAll()) }
    all[0].complete(0)
    all[MANY - 1].cancel()
    runAll()
    logJobState("other", all[1])
    for (each in all) each.cancel()
    runAll()
}

// case: await/lists/all-are-complete
fun listsAllAreComplete() {
    val nothing = CompletableDeferred<Any?>()
    val holder = CompletableDeferred<Any?>()
    val failed = CompletableDeferred<Any?>()
    nothing.complete(null)
    holder.complete(failure("held"))
    failed.completeExceptionally(failure("error"))
    calls("all") { logList("value", listOf(nothing, holder).awaitAll()) }
    runAll()
    calls("all") { logList("value", listOf(nothing, failed, holder).awaitAll()) }
    runAll()
}

// case: await/lists/child-replaces-a-value
fun listsChildReplacesAValue() {
    val deferred = CompletableDeferred<Int>()
    val child = Job(deferred)
    deferred.complete(1)
    calls("all") { logList("value", listOf(deferred).awaitAll()) }
    runAll()
    child.completeExceptionally(failure("error"))
    runAll()
}

// case: await/lists/join-all-starts-lazy-jobs-in-turn
fun listsJoinAllStartsLazyJobsInTurn() {
    val gate = CompletableDeferred<Int>()
    calls("all") { listOf(lazyJob("first"), gate, lazyJob("last")).joinAll() }
    runAll()
    log("idle")
    gate.completeExceptionally(failure("error"))
    runAll()
}

// case: await/lists/join-all-checks-its-caller-as-join-does
fun listsJoinAllChecksItsCallerAsJoinDoes() {
    val job = Job()
    val caller = calls("woken") { listOf(job).joinAll() }
    job.complete()
    caller.cancel()
    runAll()
    calls("late") {
        cancel()
        listOf(job, job).joinAll()
    }
    runAll()
    calls("none") {
        cancel()
        emptyList<Job>().joinAll()
    }
    runAll()
}

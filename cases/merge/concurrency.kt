// needs: core context cancellable dispatchers jobs builders flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.merge.concurrency

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private const val MANY = 150

private var begun = 0

private fun countedUntil(job: Job) = flow<Int> { job.join() }.onStart { begun++ }

private fun countBegun(flow: Flow<Int>, job: CompletableJob) {
    begun = 0
    calls("collect") { flow.collect { } }
    runAll()
    log("at-once", begun)
    job.complete()
    runAll()
    log("in-all", begun)
}

// case: merge/concurrency/merge-has-no-limit
fun mergeHasNoLimit() {
    val job = Job()
    val each = countedUntil(job)
    countBegun(merge(*Array(MANY) { each }), job)
}

// case: merge/concurrency/limit-is-exact
fun limitIsExact() {
    for (limit in listOf(1, 17, 70, Int.MAX_VALUE)) {
        val job = Job()
        val each = countedUntil(job)
        countBegun(flowOf(*Array(MANY) { each }).flatMapMerge(limit) { it }, job)
    }
}

// case: merge/concurrency/any-end-frees-a-place
fun anyEndFreesAPlace() {
    val job = Job()
    val slow = flow<Int> {
        job.join()
        emit(1)
    }
    calls("collect") { flowOf(slow, flowOf(), flowOf(2), flowOf(3)).flatMapMerge(2) { it }.collect { log("got", it) } }
    runAll()
    job.complete()
    runAll()
}

// case: merge/concurrency/transform-is-called-in-turn
fun transformIsCalledInTurn() {
    val numbers = flowOf(1, 2).flatMapMerge(2) {
        log("maps", it)
        stall()
        flowOf<Int>()
    }
    calls("collect") { numbers.collect { } }
    runAll()
    log("idle")
    proceed()
    proceed()
}

private fun heedlessFlow(): Flow<Int> {
    val pause = flowOf(*Array(MANY) { 2 }).onStart { withContext(NonCancellable) { stall() } }
    return flowOf(flowOf(1), pause).flatMapConcat { it }.onCompletion { logCause("upstream", it) }
}

private fun stopAtTheFirst(kind: String, flow: Flow<Int>) {
    calls(kind) { flow.first() }
    runAll()
    proceed()
}

// case: merge/concurrency/stop-reaches-a-flow-that-never-checks
fun stopReachesAFlowThatNeverChecks() {
    stopAtTheFirst("flat-map-merge", heedlessFlow().flatMapMerge(1000) { flowOf(1) })
    stopAtTheFirst("merge", merge(heedlessFlow()))
    stopAtTheFirst("transform-latest", heedlessFlow().transformLatest { emit(it) })
}

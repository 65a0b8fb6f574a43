// needs: core exceptions context dispatchers jobs builders job-helpers flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.merge.leaving

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: merge/leaving/inner-flow-frees-its-place
fun innerFlowFreesItsPlace() {
    val inner = flow<Int> {
        yield()
        throw cancellation("stop")
    }
    val flows = flow {
        repeat(16) { emit(inner) }
        emit(flowOf(1))
    }
    val job = calls("collect") { flows.flatMapMerge { it }.collect { log("got", it) } }
    runAll()
    log("leave")
    job.cancel()
    runAll()
}

// case: merge/leaving/second-flow-of-zip-gets-no-cause
fun secondFlowOfZipGetsNoCause() {
    val first = flow<Int> {
        yield()
        throw failure("error")
    }
    val second = flow<Int> {
        try {
            awaitCancellation()
        } catch (e: CancellationException) {
            log("its-cause", original(e).cause)
            throw e
        }
    }
    calls("collect") { first.zip(second) { a, _ -> a }.collect { log("got") } }
    runAll()
}

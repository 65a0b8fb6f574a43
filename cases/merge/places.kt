// needs: core context cancellable dispatchers delay timeouts jobs builders flows merged-flows
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.merge.places

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun afterThreeThat(end: suspend () -> Unit) {
    val ends = flow<Int> { end() }
    calls("collect", timedScopeOf()) {
        flowOf(ends, ends, ends, flowOf(1)).flatMapMerge(2) { it }.collect { log("got", it) }
    }
    passUntil(100)
}

// case: merge/places/freed-by-a-thrown-cancellation
fun freedByAThrownCancellation() = afterThreeThat {
    delay(10)
    throw cancellation("stop")
}

// case: merge/places/freed-by-a-cancelled-job
fun freedByACancelledJob() = afterThreeThat {
    delay(10)
    currentCoroutineContext().cancel()
    delay(1000)
}

// case: merge/places/freed-by-a-timeout
fun freedByATimeout() = afterThreeThat { withTimeout(10) { delay(1000) } }

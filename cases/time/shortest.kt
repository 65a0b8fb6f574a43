// needs: core context cancellable dispatchers delay jobs builders flows timed-flows
@file:OptIn(FlowPreview::class)

package kcts.cases.time.shortest

import kcts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun oneMillisecond(operator: (Flow<Int>) -> Flow<Int>) {
    val job = Job()
    val source = flow {
        emit(1)
        emit(2)
        Job().join()
    }
    calls("collect", timedScopeOf(job)) { operator(source).collect { log("got", it) } }
    passUntil(0)
    passUntil(2)
    job.cancel()
    runAll()
}

// case: time/shortest/debounce
fun shortestDebounce() = oneMillisecond { it.debounce(1) }

// case: time/shortest/sample
fun shortestSample() = oneMillisecond { it.sample(1) }

// case: time/shortest/timeout
fun shortestTimeout() = oneMillisecond { it.timeout(1.milliseconds) }

// needs: core context dispatchers delay jobs flows timed-flows cancellable
@file:OptIn(FlowPreview::class)

package kcts.cases.time.longtimes

import kcts.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun nothingComesEarly(time: Long) {
    val job = Job()
    val source = flow {
        emit(1)
        Job().join()
    }
    val flows = listOf("debounce" to source.debounce(time), "sample" to source.sample(time), "timeout" to source.timeout(time.milliseconds))
    for ((name, flow) in flows) flow.onEach { log(name, it) }.catch { logCause(name, it) }.launchIn(CaseScope(timedScopeOf(job)))
    passUntil(20)
    job.cancel()
    runAll()
}

// case: time/long-times/over-32-bits
fun over32Bits() = nothingComesEarly((1L shl 32) + 5)

// case: time/long-times/largest
fun largest() = nothingComesEarly(Long.MAX_VALUE)

// needs: core context dispatchers jobs flows channel-flows state-flows
package kcts.cases.state.buffers

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.*

private fun slowCollector(size: Int, policy: BufferOverflow) {
    val state = MutableStateFlow(0)
    val job = Job()
    val gate = Job()
    state.buffer(size, policy).onEach {
        log("got", it)
        gate.join()
    }.launchIn(CaseScope(scopeOf(job)))
    runAll()
    for (value in 1..3) {
        state.value = value
        runAll()
    }
    gate.complete()
    runAll()
    job.cancel()
    runAll()
}

// case: state/buffers/two-that-drop-the-oldest
fun twoThatDropTheOldest() = slowCollector(2, BufferOverflow.DROP_OLDEST)

// case: state/buffers/one-that-drops-the-latest
fun oneThatDropsTheLatest() = slowCollector(1, BufferOverflow.DROP_LATEST)

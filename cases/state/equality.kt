// needs: core context cancellable dispatchers jobs builders equality flows shared-flows state-flows
package kcts.cases.state.equality

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: state/equality/each-way-keeps-the-old
fun eachWayKeepsTheOld() {
    val state = MutableStateFlow(named("first", liar()))
    val collector = state.onEach { log("got", it) }.launchIn(CaseScope(scopeOf()))
    runAll()
    log("try", state.tryEmit(liar()))
    calls("emit") { state.emit(liar()) }
    state.update {
        log("sees", it)
        liar()
    }
    runAll()
    log("value", state.value)
    collector.cancel()
    runAll()
}

private data class Box(val content: Int)

// case: state/equality/collector-skips-an-equal-value
fun collectorSkipsAnEqualValue() {
    val state = MutableStateFlow<Any>(named("first", Box(0)))
    val collector = calls("collect") {
        state.collect {
            log("got", it)
            stall()
        }
    }
    runAll()
    state.value = 1
    state.value = named("second", Box(0))
    proceed()
    log("value", state.value)
    collector.cancel()
    runAll()
}

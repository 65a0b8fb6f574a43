// needs: core dispatchers jobs builders flows
// Each flow operator, as a stage of a pipeline.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.sweep

import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.BufferOverflow
import kotlinx.coroutines.flow.*

fun Pipelines.sequentialOperators() {
    operator("transform", Lambda.FOR_A_VALUE) { up -> up.transform { visit(); emit(it) } }
    operator("map", Lambda.FOR_A_VALUE) { up -> up.map { visit(); it } }
    operator("filter", Lambda.FOR_A_VALUE) { up -> up.filter { visit(); true } }
    operator("on-each", Lambda.FOR_A_VALUE) { up -> up.onEach { visit() } }
    operator("take") { up -> up.take(2) }
    operator("take-while", Lambda.FOR_A_VALUE) { up -> up.takeWhile { visit() != 2 } }
    operator("cancellable") { up -> up.cancellable() }
    operator("on-start", Lambda.ONCE) { up -> up.onStart { visit() } }
    operator("on-flow-completion", Lambda.ONCE) { up -> up.onCompletion { tell(it); visit() } }
    operator("catch", Lambda.ONCE) { up -> up.catch { tell(it); visit() } }
    operator("retry", Lambda.ONCE) { up -> up.retry(1) { visit(); true } }
    operator("retry-when", Lambda.ONCE) { up -> up.retryWhen { _, attempt -> attempt == 0L && visit() > 0 } }
    operator("in-flow") { up -> flow { up.collect { emit(it) } } }
    terminal("by-collect") { see -> collect { see(it) } }
    terminal("by-first") { see -> first { see(it) == 2 } }
    terminal("by-launch-in") { see -> coroutineScope { onEach { see(it) }.launchIn(this) } }
}

fun Pipelines.bufferingOperators(anotherDispatcher: () -> CoroutineDispatcher) {
    operator("buffer") { up -> up.buffer() }
    operator("buffer-of") { up -> up.buffer(a) }
    operator("buffer-drop-latest") { up -> up.buffer(1, BufferOverflow.DROP_LATEST) }
    operator("conflate") { up -> up.conflate() }
    operator("flow-on-element") { up -> up.flowOn(StageElement().also { line.stages[number].gives = it }) }
    operator("flow-on-dispatcher") { up -> up.flowOn(anotherDispatcher().also { line.stages[number].gives = it }) }
    operator("in-channel-flow") { up -> channelFlow { up.collect { send(it) } } }
    operator("in-callback-flow") { up -> callbackFlow { up.collect { send(it) }; close() } }
    terminal("by-produce-in") { see -> coroutineScope { produceIn(this).consumeAsFlow().collect { see(it) } } }
}

fun Pipelines.mergingOperators() {
    operator("merge") { up -> merge(up, line.partner(0)) }
    operator("merge-second") { up -> merge(line.partner(0), up) }
    operator("flat-map-concat", Lambda.FOR_A_VALUE) { up -> up.flatMapConcat { visit(); flowOf(it) } }
    operator("flat-map-merge", Lambda.FOR_A_VALUE) { up -> up.flatMapMerge(a) { visit(); flowOf(it) } }
    operator("in-flat-map-concat") { up -> flowOf(0).flatMapConcat { up } }
    operator("in-flat-map-merge") { up -> flowOf(0).flatMapMerge(a) { up } }
    operator("transform-latest", Lambda.FOR_A_VALUE) { up -> up.transformLatest { visit(); emit(it) } }
    operator("in-transform-latest") { up -> flowOf(0).transformLatest { up.collect { emit(it) } } }
    operator("zip", Lambda.FOR_A_VALUE) { up -> up.zip(line.partner(9, isEndless = true)) { value, _ -> visit(); value } }
    operator("zip-second", Lambda.FOR_A_VALUE) { up -> line.partner(9, isEndless = true).zip(up) { _, value -> visit(); value } }
    operator("combine", Lambda.FOR_A_VALUE) { up -> up.combine(line.partner(1)) { value, _ -> visit(); value } }
    operator("combine-second", Lambda.FOR_A_VALUE) { up -> line.partner(1).combine(up) { _, value -> visit(); value } }
    terminal("by-collect-latest") { see -> collectLatest { see(it) } }
}

fun Pipelines.timedOperators() {
    operator("debounce") { up -> up.debounce(10) }
    operator("sample") { up -> up.sample(10) }
    operator("timeout") { up -> up.timeout(1.minutes) }
}

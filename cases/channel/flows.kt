// needs: core context dispatchers jobs channels flows channel-flows merged-flows cancellable delay timed-flows builders shared-flows state-flows sharing lists
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.channel.flows

import kcts.*
import kcts.cases.channel.shared.*
import kotlin.coroutines.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** The value of the running trial, for which the carrier is a flow. */
fun Trials.value(): Any? = triedValue(flowOf<Any?>())

fun Trials.source(): Flow<Any?> = flowOf(value())

fun Trials.collectIn(scope: CoroutineContext, flow: Flow<Any?>): Job = flow.onEach { note(it) }.launchIn(CaseScope(scope))

fun Trials.collect(flow: Flow<Any?>): Job = collectIn(scopeOf(), flow).also { runAll() }

// case: channel/flows/buffers-pass-any-value
fun buffersPassAnyValue() {
    tryEachValue("buffer") { collect(source().buffer()) }
    tryEachValue("flow-on") { collect(source().flowOn(queueDispatcher("other"))) }
    tryEachValue("channel-flow") { collect(channelFlow { send(value()) }) }
    tryEachValue("as-flow") {
        val channel = Channel<Any?>(1)
        channel.trySend(value())
        channel.close()
        collect(channel.receiveAsFlow())
    }
    tryEachValue("first") { collect(flowOf(Unit).map { source().buffer().first() }) }
}

// case: channel/flows/merges-pass-any-value
fun mergesPassAnyValue() {
    tryEachValue("merge") { collect(merge(source(), flowOf())) }
    tryEachValue("flat-map") { collect(source().flatMapMerge(2) { flowOf(it) }) }
    tryEachValue("latest") { collect(source().transformLatest { emit(it) }) }
    tryEachValue("zip-left") { collect(source().zip(flowOf(Unit)) { left, _ -> left }) }
    tryEachValue("zip-right") { collect(flowOf(Unit).zip(source()) { _, right -> right }) }
    tryEachValue("combine") { collect(source().combine(flowOf(Unit)) { left, _ -> left }) }
}

fun Trials.lingeringSource(): Flow<Any?> = flow {
    emit(value())
    delay(3)
}

fun Trials.collectOnTheClock(flow: Flow<Any?>) {
    collectIn(timedScopeOf(), flow)
    repeat(3) {
        runAll()
        advance(1)
    }
}

// case: channel/flows/timed-flows-pass-any-value
fun timedFlowsPassAnyValue() {
    tryEachValue("debounce") { collectOnTheClock(lingeringSource().debounce(2)) }
    tryEachValue("last") { collectOnTheClock(source().debounce(2)) }
    tryEachValue("sample") { collectOnTheClock(lingeringSource().sample(2)) }
    tryEachValue("timeout") { collectOnTheClock(source().timeout(2.milliseconds)) }
}

// case: channel/flows/shared-flow-passes-any-value
fun sharedFlowPassesAnyValue() {
    tryEachValue("replayed") {
        val shared = MutableSharedFlow<Any?>(replay = 1)
        shared.tryEmit(value())
        collect(shared).cancel()
    }
    tryEachValue("unbuffered") {
        val shared = MutableSharedFlow<Any?>()
        val subscriber = collect(shared)
        starts { shared.emit(value()) }
        runAll()
        subscriber.cancel()
    }
}

// case: channel/flows/state-flow-holds-any-value
fun stateFlowHoldsAnyValue() {
    tryEachValue("initial") { collect(MutableStateFlow(value())).cancel() }
    tryEachValue("set") {
        val state = MutableStateFlow<Any?>(0)
        state.value = value()
        note(state.value)
    }
}

// case: channel/flows/sharing-passes-any-value
fun sharingPassesAnyValue() {
    tryEachValue("share-in") {
        val job = Job()
        collectIn(scopeOf(job), source().shareIn(CaseScope(scopeOf(job)), SharingStarted.Lazily))
        runAll()
        job.cancel()
    }
    tryEachValue("state-in") {
        val job = Job()
        val state = source().stateIn(CaseScope(scopeOf(job)), SharingStarted.Eagerly, 0)
        runAll()
        collect(state).cancel()
        job.cancel()
    }
    tryEachValue("suspending") { starts { collectIn(scopeOf(), source().stateIn(CaseScope(scopeOf())).take(1)) } }
}

// case: channel/flows/sequential-operators-pass-any-value
fun sequentialOperatorsPassAnyValue() {
    tryEachValue("take") { collect(flowOf(value(), Unit).take(1)) }
    tryEachValue("take-while") { collect(source().takeWhile { true }) }
    tryEachValue("transform") { collect(source().transform { emit(it) }) }
    tryEachValue("wrappers") { collect(source().cancellable().onStart { }.onCompletion { }.retry(1) { true }.catch { }) }
    tryEachValue("concat") { collect(source().flatMapConcat { flowOf(it) }) }
}

// case: channel/flows/replay-cache-lists-null-and-unit
fun replayCacheListsNullAndUnit() {
    val shared = MutableSharedFlow<Any?>(replay = 3)
    for (value in listOf(null, Unit, null)) shared.tryEmit(value)
    logList("shared", shared.replayCache)
    logList("state", MutableStateFlow<Any?>(null).replayCache)
}

/** From here on the value meets another one, 0, which is not noted. */
fun Flow<Any?>.withoutZero(): Flow<Any?> = filter { it != 0 }

fun Trials.afterZero(): Flow<Any?> = flow {
    emit(0)
    emit(value())
    delay(3)
}

// case: channel/flows/any-value-replaces-another
fun anyValueReplacesAnother() {
    tryEachValue("conflate") { collectOnTheClock(afterZero().conflate().withoutZero()) }
    tryEachValue("debounce") { collectOnTheClock(afterZero().debounce(2).withoutZero()) }
    tryEachValue("sample") { collectOnTheClock(afterZero().sample(2).withoutZero()) }
    tryEachValue("combine") {
        val late = flow {
            delay(1)
            emit(Unit)
        }
        collectOnTheClock(late.combine(afterZero()) { _, right -> right })
    }
}

fun Trials.emitBehindZero(shared: MutableSharedFlow<Any?>) {
    val subscriber = collect(shared.withoutZero())
    starts {
        shared.emit(0)
        shared.emit(value())
    }
    runAll()
    subscriber.cancel()
}

// case: channel/flows/shared-flow-keeps-any-value
fun sharedFlowKeepsAnyValue() {
    tryEachValue("buffered") { emitBehindZero(MutableSharedFlow(0, 2)) }
    tryEachValue("waiting") { emitBehindZero(MutableSharedFlow(0, 1)) }
    tryEachValue("dropping") { emitBehindZero(MutableSharedFlow(1, 0, BufferOverflow.DROP_OLDEST)) }
}

// case: channel/flows/state-flow-compares-any-value
fun stateFlowComparesAnyValue() {
    tryEachValue("collected") {
        val tried = value()
        val state = MutableStateFlow<Any?>(0)
        val collector = collect(state.withoutZero().transform {
            emit(it)
            stall()
        })
        state.value = tried
        runAll()
        state.value = 0
        state.value = tried
        proceed()
        collector.cancel()
    }
    tryEachValue("compared") {
        val tried = value()
        val state = MutableStateFlow<Any?>(0)
        var isMistaken = state.compareAndSet(tried, 1)
        state.update { tried }
        isMistaken = state.compareAndSet(0, 1) || isMistaken
        if (!isMistaken && state.compareAndSet(tried, tried)) note(state.value)
    }
}

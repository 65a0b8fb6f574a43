// needs: core context cancellable dispatchers delay jobs builders channels flows channel-flows merged-flows timed-flows
// Operators that pass their values on as they are, for the rules that hold for each of them.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.flow.shared

import kcts.*
import kotlin.coroutines.*
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

const val MANY = 150

/** It passes its values on as they are, and gives its name to the events. */
class Operator(val name: String, val through: (Flow<Int>) -> Flow<Int>)

class Group(
    val operators: List<Operator>,
    val scope: () -> CoroutineContext = { scopeOf() },
    val settle: () -> Unit = { runAll() },
) {
    fun each(play: Operator.() -> Unit) = operators.forEach(play)

    /** The last of a group may drop values. */
    fun lossless() = Group(operators.dropLast(1), scope, settle)

    fun collect(name: String, flow: Flow<Int>, action: suspend (Int) -> Unit) {
        calls(name, scope()) { flow.collect { action(it) } }
        settle()
    }
}

fun sequential() = Group(
    listOf(
        Operator("transform") { up -> up.transform { emit(it) } },
        Operator("map") { up -> up.map { it } },
        Operator("filter") { up -> up.filter { true } },
        Operator("on-each") { up -> up.onEach { } },
        Operator("take") { up -> up.take(2) },
        Operator("take-while") { up -> up.takeWhile { true } },
        Operator("on-start") { up -> up.onStart { } },
        Operator("on-completion") { up -> up.onCompletion { } },
        Operator("catch") { up -> up.catch { throw it } },
        Operator("retry") { up -> up.retry(1) { false } },
        Operator("retry-when") { up -> up.retryWhen { _, _ -> false } },
    ),
)

fun buffering() = Group(
    listOf(
        Operator("buffer") { up -> up.buffer() },
        Operator("rendezvous") { up -> up.buffer(0) },
        Operator("on-element") { up -> up.flowOn(element("extra", CaseKey())) },
        Operator("on-dispatcher") { up -> up.flowOn(queueDispatcher("other")) },
        Operator("channel-flow") { up -> channelFlow { up.collect { send(it) } } },
        Operator("callback-flow") { up -> callbackFlow { up.collect { send(it) }; close() } },
        Operator("conflate") { up -> up.conflate() },
    ),
)

fun merging(): Group {
    val one = flowOf(Unit)
    val plenty = flow { repeat(2 * MANY) { emit(Unit) } }
    return Group(
        listOf(
            Operator("merge") { up -> merge(up, flowOf()) },
            Operator("concat") { up -> one.flatMapConcat { up } },
            Operator("flat-map-merge") { up -> one.flatMapMerge(2) { up } },
            Operator("latest") { up -> one.transformLatest { up.collect { emit(it) } } },
            Operator("zip") { up -> up.zip(plenty) { value, _ -> value } },
            Operator("zip-second") { up -> plenty.zip(up) { _, value -> value } },
            Operator("combine") { up -> up.combine(one) { value, _ -> value } },
        ),
    )
}

fun timed() = Group(
    listOf(Operator("timeout") { up -> up.timeout(1.minutes) }, Operator("debounce") { up -> up.debounce(10) }),
    scope = { timedScopeOf() },
    settle = { passAPeriod() },
)

fun everyOperator(): List<Operator> = listOf(sequential(), buffering(), merging(), timed()).flatMap { it.operators } + listOf(
    Operator("cancellable") { up -> up.cancellable() },
    Operator("drop-oldest") { up -> up.buffer(2, BufferOverflow.DROP_OLDEST) },
    Operator("outer-concat") { up -> up.flatMapConcat { flowOf(it) } },
    Operator("outer-merge") { up -> up.flatMapMerge(2) { flowOf(it) } },
    Operator("outer-latest") { up -> up.transformLatest { emit(it) }.buffer(0) },
    Operator("collect-latest") { up -> channelFlow { up.collectLatest { send(it) } }.buffer(0) },
    Operator("combine-second") { up -> flowOf(Unit).combine(up) { _, value -> value } },
    Operator("sample") { up -> up.sample(10) },
)

fun passAPeriod() {
    runAll()
    advance(10)
    runAll()
}

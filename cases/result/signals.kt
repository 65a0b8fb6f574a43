// needs: core context dispatchers delay jobs builders channels select flows channel-flows merged-flows timed-flows
package kcts.cases.result.signals

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.*

private fun refusal(name: String, call: suspend (Channel<Int>) -> Unit): Throwable {
    val channel = Channel<Int>(1)
    channel.close()
    var thrown: Throwable? = null
    CaseScope(scopeOf()).launch { thrown = runCatching { call(channel) }.exceptionOrNull() }
    runAll()
    return named(name, original(thrown!!))
}

private fun withEachSignal(trial: (Throwable) -> Unit) {
    trial(refusal("closed-receive") { it.receive() })
    trial(refusal("closed-send") { it.send(1) })
    trial(named("no-such-element", NoSuchElementException("no-such-element")))
}

private fun asACause(waits: Boolean) = withEachSignal { cause ->
    fun meetsTheClose(kind: String, call: suspend (Channel<Int>) -> Any?): Channel<Int> {
        val channel = Channel<Int>(1)
        if (!waits) channel.close(cause)
        calls(kind) { call(channel) }
        runAll()
        channel.close(cause)
        runAll()
        return channel
    }
    meetsTheClose("receive") { it.receive() }
    val iterated = meetsTheClose("has-next") { it.iterator().hasNext() }
    logChannelResult("try-receive", iterated.tryReceive())
    meetsTheClose("consume-each") { it.consumeEach { } }
    meetsTheClose("on-receive") { select<Unit> { it.onReceive { } } }
    meetsTheClose("receive-as-flow") { it.receiveAsFlow().collect { } }
    meetsTheClose("consume-as-flow") { it.consumeAsFlow().collect { } }
    val closed = meetsTheClose("catching") { logChannelResult("result", it.receiveCatching()) }
    calls("send") { closed.send(1) }
    runAll()
}

private fun asAFailure(
    scope: CoroutineContext = scopeOf(),
    finish: () -> Unit = { },
    operator: (Flow<Int>) -> Flow<Int>,
) = withEachSignal { thrown ->
    fun runs(kind: String, call: suspend () -> Any?) {
        calls(kind, scope) { call() }
        runAll()
        finish()
    }
    runs("upstream") { operator(flow { throw thrown }).collect { log("got") } }
    runs("first") { operator(flow { throw thrown }).first() }
    runs("collector") { operator(flowOf(1)).collect { throw thrown } }
}

// case: result/signals/cause-of-an-earlier-close
fun causeOfAnEarlierClose() = asACause(waits = false)

// case: result/signals/cause-of-a-later-close
fun causeOfALaterClose() = asACause(waits = true)

// case: result/signals/through-buffer
fun throughBuffer() = asAFailure { it.buffer(1) }

// case: result/signals/through-flat-map-merge
fun throughFlatMapMerge() = asAFailure { inner -> flowOf(1).flatMapMerge(2) { inner } }

// case: result/signals/through-transform-latest
fun throughTransformLatest() = asAFailure { upstream -> upstream.transformLatest { emit(it) } }

// case: result/signals/through-zip
fun throughZip() = asAFailure { flowOf(1).zip(it) { first, _ -> first } }

// case: result/signals/through-combine
fun throughCombine() = asAFailure { flowOf(1).combine(it) { first, _ -> first } }

// case: result/signals/through-debounce
fun throughDebounce() = asAFailure(timedScopeOf(), finish = { advance(10); runAll() }) { it.debounce(10) }

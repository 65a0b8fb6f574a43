// needs: core context dispatchers delay jobs channels flows channel-flows merged-flows timed-flows cancellable shared-flows state-flows
// An operator has its effect whatever stands before or after it, even another of its own kind.
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.flow.effects

import kcts.*
import kcts.cases.flow.shared.*
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

/** What has happened: each value that arrives, `acts` for an operator's action, and `end`. */
private val story = ArrayList<String>()

private fun Flow<Int>.withEffect(effect: String): Flow<Int> = when (effect) {
    "catch" -> catch { story += "acts" }
    "retry-when" -> retryWhen { _, _ -> story += "acts"; false }
    "take" -> take(1)
    "take-while" -> takeWhile { it == 1 }
    "on-completion" -> onCompletion { story += "acts" }
    "transform-latest" -> transformLatest { delay(40); emit(it) }
    "collect-latest" -> channelFlow { collectLatest { delay(40); send(it) } }
    "debounce" -> debounce(40)
    "sample" -> sample(60)
    else -> timeout(40.milliseconds).catch { story += "acts" }
}

/** The origin gives 1 and soon 2, and then falls silent. */
private fun play(kind: String, flow: Flow<Int>, give: (Int) -> Unit, end: (collector: Job) -> Unit) {
    story.clear()
    val collector = flow.onEach { story += "$it" }.catch { }.launchIn(CaseScope(timedScopeOf()))
    passAPeriod()
    for (value in 1..2) {
        give(value)
        repeat(if (value == 1) 2 else 7) { passAPeriod() }
    }
    story += "end"
    end(collector)
    passAPeriod()
    logName(kind, story.joinToString(" "))
}

private fun playChannel(kind: String, flowOver: (Channel<Int>) -> Flow<Int>) {
    val channel = Channel<Int>(1)
    play(kind, flowOver(channel), { channel.trySend(it) }) { channel.close(failure("error")) }
}

/** Here `take` lets both values pass, and waits for a third; and the other dispatcher has a clock. */
private fun Operator.neighbour(up: Flow<Int>) = when (name) {
    "take" -> up.take(3)
    "on-dispatcher" -> up.flowOn(clockDispatcher("other"))
    else -> through(up)
}

/** `sample` would drop the value with which `take` ends. */
private fun besideEachOperator(effect: String) {
    for (operator in everyOperator().dropLast(if (effect == "take") 1 else 0)) {
        playChannel(operator.name) { operator.neighbour(it.receiveAsFlow()).withEffect(effect) }
        playChannel(operator.name) { operator.neighbour(it.consumeAsFlow().withEffect(effect)) }
    }
}

private fun afterAHotFlow(newFlow: () -> MutableSharedFlow<Int>) {
    for (effect in listOf("take", "take-while", "on-completion", "transform-latest", "collect-latest", "debounce", "sample", "timeout")) {
        val hot = newFlow()
        play(effect, hot.withEffect(effect), { hot.tryEmit(it) }) { it.cancel() }
    }
}

// case: flow/effects/of-take
fun ofTake() = besideEachOperator("take")

// case: flow/effects/of-take-while
fun ofTakeWhile() = besideEachOperator("take-while")

// case: flow/effects/of-catch
fun ofCatch() = besideEachOperator("catch")

// case: flow/effects/of-retry-when
fun ofRetryWhen() = besideEachOperator("retry-when")

// case: flow/effects/of-on-completion
fun ofOnCompletion() = besideEachOperator("on-completion")

// case: flow/effects/of-transform-latest
fun ofTransformLatest() = besideEachOperator("transform-latest")

// case: flow/effects/of-collect-latest
fun ofCollectLatest() = besideEachOperator("collect-latest")

// case: flow/effects/of-debounce
fun ofDebounce() = besideEachOperator("debounce")

// case: flow/effects/of-sample
fun ofSample() = besideEachOperator("sample")

// case: flow/effects/of-timeout
fun ofTimeout() = besideEachOperator("timeout")

// case: flow/effects/after-a-shared-flow
fun afterASharedFlow() = afterAHotFlow { MutableSharedFlow(0, 1) }

// case: flow/effects/after-a-state-flow
fun afterAStateFlow() = afterAHotFlow { MutableStateFlow(1) }

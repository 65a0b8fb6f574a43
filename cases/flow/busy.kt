// needs: core context dispatchers delay jobs channels flows channel-flows merged-flows timed-flows state-flows
// Values that come while the collector is busy, whatever operator is in the way.
package kcts.cases.flow.busy

import kcts.*
import kcts.cases.flow.shared.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private class Origin(val flow: Flow<Int>, val give: (Int) -> Unit, val end: () -> Unit = {})

private fun channelOrigin(closes: Boolean): Origin {
    val channel = Channel<Int>(Channel.UNLIMITED)
    return Origin(channel.receiveAsFlow(), { channel.trySend(it) }) { if (closes) channel.close() }
}

private fun stateOrigin(): Origin {
    val state = MutableStateFlow(0)
    return Origin(state, { state.value = it })
}

/** It is busy with its first value until `work` is complete. */
private fun startBusy(flow: Flow<Int>, work: Job): Job =
    flow.onEach { work.join() }.launchIn(CaseScope(timedScopeOf())).also { passAPeriod() }

/** The collector is busy with 0 while 1 to `count` come. Gives the value that it ends on. */
private fun Operator.lastAfter(origin: Origin, count: Int, areSpaced: Boolean): Int {
    val work = Job()
    var last = 0
    origin.give(0)
    val collector = startBusy(through(origin.flow).onEach { last = it }, work)
    for (value in 1..count) {
        origin.give(value)
        if (areSpaced) passAPeriod()
    }
    if (name != "sample") origin.end()
    passAPeriod()
    work.complete()
    repeat(count) { passAPeriod() }
    collector.cancel()
    runAll()
    return last
}

/** One to four values come at once, and then each in a period of its own. */
private fun catchesUp(newOrigin: () -> Origin) {
    for (operator in everyOperator().dropWhile { it.name != "buffer" }) {
        val ends = List(8) { operator.lastAfter(newOrigin(), it % 4 + 1, it >= 4) }
        logName(operator.name, "ends on " + ends.joinToString(" "))
    }
}

/** Whether the upstream of `before` gets this far ahead, although this operator comes after it. */
private fun Operator.runsAhead(before: String, least: Int): String {
    var emitted = 0
    val up = flow { repeat(MANY) { emit(1) } }.onEach { emitted++ }
    val work = Job()
    val collector = startBusy(through(everyOperator().first { it.name == before }.through(up)), work)
    val isAhead = emitted >= least
    collector.cancel()
    work.complete()
    runAll()
    return if (isAhead) "ahead" else "held"
}

// case: flow/busy/catches-up-with-an-open-channel
fun catchesUpWithAnOpenChannel() = catchesUp { channelOrigin(closes = false) }

// case: flow/busy/catches-up-with-a-closed-channel
fun catchesUpWithAClosedChannel() = catchesUp { channelOrigin(closes = true) }

// case: flow/busy/catches-up-with-a-state
fun catchesUpWithAState() = catchesUp { stateOrigin() }

// case: flow/busy/operator-keeps-the-buffer-before-it
fun operatorKeepsTheBufferBeforeIt() {
    for (operator in everyOperator().dropWhile { it.name != "merge" }) {
        val defaults = if (operator.name == "timeout") listOf() else listOf("on-dispatcher", "channel-flow")
        val seen = listOf(operator.runsAhead("conflate", MANY)) + defaults.map { operator.runsAhead(it, 64) }
        logName(operator.name, seen.joinToString(" "))
    }
}

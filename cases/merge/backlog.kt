// needs: core context dispatchers jobs channels flows channel-flows merged-flows
package kcts.cases.merge.backlog

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private const val ONES = 1
private const val TENS = 10

private fun pileUp(vararg sides: Int) {
    val ones = Channel<Int>(Channel.UNLIMITED)
    val tens = Channel<Int>(Channel.UNLIMITED)
    val job = Job()
    val gate = Job()
    ones.receiveAsFlow().combine(tens.receiveAsFlow()) { a, b -> a + b }.onEach {
        log("got", it)
        gate.join()
    }.launchIn(CaseScope(scopeOf(job)))
    var one = 1
    var ten = 1
    ones.trySend(ONES)
    tens.trySend(TENS)
    runAll()
    for (side in sides) {
        if (side == ONES) ones.trySend(++one) else tens.trySend(++ten * TENS)
        runAll()
    }
    gate.complete()
    runAll()
    job.cancel()
    runAll()
}

// case: merge/backlog/of-the-first-flow
fun ofTheFirstFlow() = pileUp(ONES, ONES, ONES)

// case: merge/backlog/of-the-second-flow
fun ofTheSecondFlow() = pileUp(TENS, TENS, TENS)

// case: merge/backlog/of-both-in-turn
fun ofBothInTurn() = pileUp(TENS, ONES, TENS, ONES)

// needs: core context dispatchers jobs builders flows
package kcts.cases.flow.limits

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

// case: flow/limits/negative-count-is-refused
fun negativeCountIsRefused() {
    logOutcome("take") { flowOf(1).take(-1) }
    logOutcome("retry") { flowOf(1).retry(-1) }
}

// case: flow/limits/take-while-refuses-the-first-or-none
fun takeWhileRefusesTheFirstOrNone() {
    val numbers = flowOf(1, 2)
    calls("first") { numbers.takeWhile { it != 1 }.collect { log("got", it) } }
    calls("none") { numbers.takeWhile { true }.collect { log("got", it) } }
}

// case: flow/limits/first-tells-null-from-nothing
fun firstTellsNullFromNothing() {
    calls("empty") { flowOf<Int>().first() }
    calls("null") { flowOf(1, null).first { it == null } }
    calls("fails") { flow<Int> { throw failure("error") }.first() }
    calls("cancelled") { flow<Int> { throw cancellation("stop") }.first() }
}

// case: flow/limits/foreign-cancellation-is-no-stop
fun foreignCancellationIsNoStop() {
    val stop = cancellation("stop")
    val one = flowOf(1)
    val cancels = flow<Int> { throw stop }
    calls("take") { cancels.take(1).collect { } }
    calls("take-last") { one.take(1).collect { throw stop } }
    calls("while") { cancels.takeWhile { true }.collect { } }
    calls("outer") { one.takeWhile { true }.onCompletion { logCause("cause", it) }.first() }
}

// needs: core context dispatchers jobs channels flows channel-flows merged-flows
package kcts.cases.merge.orders

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*

private fun endsOnTheLatest(order: String, areSpaced: Boolean, functionIsBusy: Boolean): Boolean {
    val ones = Channel<Int>(Channel.UNLIMITED)
    val tens = Channel<Int>(Channel.UNLIMITED)
    val work = Job()
    var last = 0
    val collector = ones.receiveAsFlow().combine(tens.receiveAsFlow()) { a, b ->
        if (functionIsBusy) work.join()
        a + b
    }.onEach { last = it }.onEach { work.join() }.launchIn(CaseScope(scopeOf()))
    var one = 0
    var ten = 0
    for (side in order) {
        if (side == 'a') ones.trySend(++one) else tens.trySend(++ten * 10)
        if (areSpaced) runAll()
    }
    runAll()
    work.complete()
    runAll()
    collector.cancel()
    runAll()
    return last == if (one > 0 && ten > 0) one + ten * 10 else 0
}

private fun everyOrder(areSpaced: Boolean, functionIsBusy: Boolean) {
    var right = 0
    fun playFrom(order: String) {
        if (endsOnTheLatest(order, areSpaced, functionIsBusy)) right++ else logName("stale", order)
        if (order.length < 5) for (side in "ab") playFrom(order + side)
    }
    playFrom("")
    log("right", right)
}

// case: merge/orders/all-at-once
fun allAtOnce() = everyOrder(areSpaced = false, functionIsBusy = false)

// case: merge/orders/behind-a-busy-collector
fun behindABusyCollector() = everyOrder(areSpaced = true, functionIsBusy = false)

// case: merge/orders/behind-a-busy-function
fun behindABusyFunction() = everyOrder(areSpaced = true, functionIsBusy = true)

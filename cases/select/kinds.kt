// needs: core context dispatchers jobs deferred builders channels select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.select.kinds

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

/** The timeout is of zero, and so always ready. */
private enum class Kind { ON_SEND, ON_RECEIVE, ON_RECEIVE_CATCHING, ON_JOIN, ON_AWAIT, ON_TIMEOUT }

private class Clause(val kind: Kind, val isReady: Boolean) {
    val channel = Channel<Int>(if (isReady) 1 else 0)
    val deferred = CompletableDeferred<Int>()
    var wins = 0

    /** Lets the clause go on, and says whether anything changed. */
    fun serve(): Boolean = when (kind) {
        Kind.ON_SEND -> channel.tryReceive().isSuccess
        Kind.ON_RECEIVE, Kind.ON_RECEIVE_CATCHING -> channel.trySend(1).isSuccess
        else -> deferred.complete(1)
    }

    /** Whether its channel still has a waiter, or its job is no longer active. */
    fun hasLeftATrace(): Boolean = if (kind >= Kind.ON_JOIN) !serve() else serve()
}

private fun SelectBuilder<Unit>.declareAll(clauses: List<Clause>) {
    for (clause in clauses) when (clause.kind) {
        Kind.ON_SEND -> clause.channel.onSend(1) { clause.wins += 1 }
        Kind.ON_RECEIVE -> clause.channel.onReceive { clause.wins += 1 }
        Kind.ON_RECEIVE_CATCHING -> clause.channel.onReceiveCatching { clause.wins += 1 }
        Kind.ON_JOIN -> clause.deferred.onJoin { clause.wins += 1 }
        Kind.ON_AWAIT -> clause.deferred.onAwait { clause.wins += 1 }
        Kind.ON_TIMEOUT -> onTimeout(0) { clause.wins += 1 }
    }
}

private fun selectTimes(times: Int, unbiased: Boolean, clauses: List<Clause>) {
    CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) {
        repeat(times) {
            for (clause in clauses) if (clause.isReady) clause.serve()
            if (unbiased) selectUnbiased<Unit> { declareAll(clauses) } else select<Unit> { declareAll(clauses) }
        }
    }
    runAll()
}

// case: select/kinds/first-ready-clause-wins
fun firstReadyClauseWins() {
    val pairs = Kind.values().flatMap { first -> Kind.values().map { listOf(Clause(first, true), Clause(it, true)) } }
    for (pair in pairs) selectTimes(1, false, pair)
    log("first", pairs.sumOf { it[0].wins })
    log("second", pairs.sumOf { it[1].wins })
}

/** The fair share is 2000. An even choice strays by 280 less than once in a billion runs. */
private fun logEvenChoices(count: Int, ready: Int) {
    val clauses = List(count) { Clause(Kind.values()[it], it >= count - ready) }
    selectTimes(ready * 2000, true, clauses)
    log("even", clauses.count { it.wins > 2000 - 280 && it.wins < 2000 + 280 })
}

// case: select/kinds/unbiased-is-even-among-all
fun unbiasedIsEvenAmongAll() = logEvenChoices(6, 6)

// case: select/kinds/unbiased-is-even-beside-idle-clauses
fun unbiasedIsEvenBesideIdleClauses() = logEvenChoices(5, 2)

// case: select/kinds/unbiased-is-even-between-two
fun unbiasedIsEvenBetweenTwo() = logEvenChoices(2, 2)

private fun serveOneOfMany(unbiased: Boolean) {
    var traces = 0
    for (served in listOf(0, 8, 17, 34, 69)) {
        val clauses = List(70) { Clause(Kind.values()[it % 5], false) }
        selectTimes(1, unbiased, clauses)
        clauses[served].serve()
        runAll()
        for (index in clauses.indices) {
            if (index != served && clauses[index].hasLeftATrace()) traces += 1
            runAll()
            if (clauses[index].wins > 0) log("chosen", index)
        }
    }
    log("traces", traces)
}

// case: select/kinds/one-of-many-is-served
fun oneOfManyIsServed() = serveOneOfMany(unbiased = false)

// case: select/kinds/one-of-many-is-served-unbiased
fun oneOfManyIsServedUnbiased() = serveOneOfMany(unbiased = true)

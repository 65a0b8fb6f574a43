// needs: core context cancellable dispatchers delay jobs deferred builders channels select
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.select.signals

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.selects.*

// case: select/signals/join-ignores-the-outcome
fun joinIgnoresTheOutcome() {
    val idle = Job()
    val job = Job()
    calls("waits") {
        select<Any?> {
            idle.onJoin { "idle" }
            job.onJoin { "job" }
        }
    }
    job.completeExceptionally(failure("error"))
    runAll()
    calls("ready") {
        select<Any?> {
            idle.onJoin { "idle" }
            job.onJoin { "job" }
        }
    }
    idle.complete()
    runAll()
}

// case: select/signals/join-starts-a-lazy-job
fun joinStartsALazyJob() {
    val job = CaseScope(scopeOf()).launch(start = CoroutineStart.LAZY) { log("body") }
    calls("select") { select<Any?> { job.onJoin { "joined" } } }
    runAll()
}

// case: select/signals/await-gives-the-value
fun awaitGivesTheValue() {
    val first = CompletableDeferred<Int>()
    val second = CompletableDeferred<Int>()
    calls("waits") {
        select<Any?> {
            first.onAwait { it }
            second.onAwait { it }
        }
    }
    second.complete(2)
    first.complete(1)
    runAll()
    calls("ready") {
        select<Any?> {
            first.onAwait { it }
            second.onAwait { it }
        }
    }
}

// case: select/signals/await-throws-the-failure
fun awaitThrowsTheFailure() {
    val deferred = CompletableDeferred<Int>()
    calls("waits") { select<Any?> { deferred.onAwait { "block" } } }
    deferred.completeExceptionally(failure("error"))
    runAll()
    calls("ready") { select<Any?> { deferred.onAwait { "block" } } }
    runAll()
}

// case: select/signals/earliest-timeout-wins
fun earliestTimeoutWins() {
    val channel = Channel<Int>()
    calls("select", timedScopeOf()) {
        select<Any?> {
            onTimeout(20) { "late" }
            channel.onReceive { it }
            onTimeout(10) { "early" }
        }
    }
    passUntil(9)
    passUntil(10)
    logChannelResult("send", channel.trySend(1))
    passUntil(20)
}

// case: select/signals/no-time-wins-at-once
fun noTimeWinsAtOnce() {
    val channel = Channel<Int>(1)
    channel.trySend(1)
    calls("zero") {
        select<Any?> {
            onTimeout(0) { "timeout" }
            channel.onReceive { it }
        }
    }
    calls("negative") { select<Any?> { onTimeout(-1) { "timeout" } } }
    calls("last") {
        select<Any?> {
            channel.onReceive { it }
            onTimeout(0) { "timeout" }
        }
    }
}

// case: select/signals/lost-timeout-is-cleared
fun lostTimeoutIsCleared() {
    val channel = Channel<Int>()
    calls("select", clockDispatcher("clock")) {
        select<Any?> {
            onTimeout(10) { "timeout" }
            channel.onReceive { it }
        }
    }
    channel.trySend(1)
    runAll()
    advance(10)
    runAll()
}

// case: select/signals/cancelled-select-leaves
fun cancelledSelectLeaves() {
    val first = Channel<Int>()
    val second = Channel<Int> { log("undelivered", it) }
    val caller = calls("select") {
        select<Any?> {
            first.onReceive { it }
            second.onSend(2) { "sent" }
        }
    }
    caller.cancel()
    runAll()
    logChannelResult("first", first.trySend(1))
    logChannelResult("second", second.tryReceive())
}

// case: select/signals/cancelled-promptly
fun cancelledPromptly() {
    val channel = Channel<Int> { log("undelivered", it) }
    val caller = calls("select") { select<Any?> { channel.onReceive { log("block") } } }
    channel.trySend(1)
    caller.cancel()
    runAll()
}

// case: select/signals/cancelled-promptly-while-catching
fun cancelledPromptlyWhileCatching() {
    val channel = Channel<Int> { log("undelivered", it) }
    val caller = calls("select") { select<Any?> { channel.onReceiveCatching { log("block") } } }
    channel.trySend(1)
    caller.cancel()
    runAll()
}

// case: select/signals/ready-clause-ignores-the-job
fun readyClauseIgnoresTheJob() {
    val channel = Channel<Int>(1)
    channel.trySend(1)
    calls("second") {
        currentCoroutineContext().cancel()
        logEnding("first") { select<Any?> { channel.onReceive { it } } }
        select<Any?> { channel.onReceive { it } }
    }
    runAll()
}

// case: select/signals/timeout-is-exact-at-any-length
fun timeoutIsExactAtAnyLength() {
    for (time in listOf(1L, (1L shl 32) + 1)) {
        calls("select", timedScopeOf()) {
            select<Unit> {
                onTimeout(Long.MAX_VALUE) { log("never") }
                onTimeout(time) {}
            }
        }
        runAll()
        advance(time - 1)
        runAll()
        log("almost")
        advance(1)
        runAll()
    }
}

// case: select/signals/no-clause-waits-until-cancelled
fun noClauseWaitsUntilCancelled() {
    val caller = CaseScope(scopeOf()).launch { logEnding("select") { select<Unit> {} } }
    runAll()
    log("idle")
    caller.cancel()
    runAll()
}

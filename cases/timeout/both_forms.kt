// needs: core context cancellable dispatchers delay timeouts jobs builders
package kcts.cases.timeout.bothForms

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private class Form(private val orNull: Boolean) {
    fun start(job: CoroutineContext, limit: Long, kind: String?, block: suspend CoroutineScope.() -> Any?): Job {
        val caller = CaseScope(timedScopeOf(job)).launch(start = CoroutineStart.UNDISPATCHED) {
            val outcome = runCatching { if (orNull) withTimeoutOrNull(limit, block) else withTimeout(limit, block) }
            if (kind != null) logEnding(kind) { outcome.getOrThrow() }
        }
        runAll()
        return caller
    }
}

private fun inBothForms(scenario: Form.() -> Unit) {
    Form(orNull = false).scenario()
    Form(orNull = true).scenario()
}

private fun pass(milliseconds: Long) {
    advance(milliseconds)
    runAll()
}

private fun expireAt(limit: Long) = inBothForms {
    val caller = start(EmptyCoroutineContext, limit, "call") { stall() }
    pass(limit - 1)
    log("nearly")
    pass(1)
    logJobState("caller", caller)
}

// case: timeout/both-forms/expire-at-a-limit-of-one
fun expireAtALimitOfOne() = expireAt(1)

// case: timeout/both-forms/expire-at-a-limit-over-32-bits
fun expireAtALimitOver32Bits() = expireAt((1L shl 32) + 2)

// case: timeout/both-forms/smallest-limit-leaves-the-caller-active
fun smallestLimitLeavesTheCallerActive() = inBothForms {
    logJobState("caller", start(EmptyCoroutineContext, Long.MIN_VALUE, "call") { log("block") })
}

// case: timeout/both-forms/cancel-their-scope-with-a-timeout
fun cancelTheirScopeWithATimeout() = inBothForms {
    start(EmptyCoroutineContext, 100, null) {
        coroutineContext.job.invokeOnCompletion { log("cause", it) }
        stall()
    }
    pass(100)
}

// case: timeout/both-forms/throw-to-a-cancelled-caller
fun throwToACancelledCaller() = inBothForms {
    val before = Job()
    val inside = Job()
    val meanwhile = Job()
    before.cancel()
    start(before, 100, "before") { 1 }
    start(inside, 100, "inside") {
        inside.cancel()
        1
    }
    start(meanwhile, 100, "meanwhile") { stall() }
    meanwhile.cancel()
    runAll()
}

private suspend fun fails() {
    yield()
    throw failure("error")
}

private suspend fun waits() = logEnding("waiter") { stall() }

private fun failureCancelsTheRest(childFails: Boolean) = inBothForms {
    val caller = start(EmptyCoroutineContext, 100, "call") {
        launch(start = CoroutineStart.UNDISPATCHED) { if (childFails) fails() else waits() }
        if (childFails) waits() else fails()
    }
    logJobState("caller", caller)
}

// case: timeout/both-forms/failing-block-cancels-its-child
fun failingBlockCancelsItsChild() = failureCancelsTheRest(false)

// case: timeout/both-forms/failing-child-cancels-the-block
fun failingChildCancelsTheBlock() = failureCancelsTheRest(true)

private fun haveASlowChild(childFails: Boolean) = inBothForms {
    start(EmptyCoroutineContext, 100, "call") {
        launch {
            try {
                stall()
            } finally {
                withContext(NonCancellable) { delay(50) }
                if (childFails) throw failure("error") else log("cleanup")
            }
        }
        stall()
    }
    pass(100)
    log("expired")
    pass(50)
}

// case: timeout/both-forms/wait-for-a-slow-child
fun waitForASlowChild() = haveASlowChild(false)

// case: timeout/both-forms/throw-a-late-failure-of-a-child
fun throwALateFailureOfAChild() = haveASlowChild(true)

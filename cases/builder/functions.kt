// needs: core context cancellable dispatchers delay timeouts jobs deferred builders
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.builder.functions

import kcts.*
import kotlinx.coroutines.*

private enum class Fate { RETURNS, THROWS, IS_RESUMED, IS_CANCELLED, IS_CANCELLED_AT_ONCE }

private class Trial(val fate: Fate, val error: Throwable) {
    var hasRun = false
    val gate = CompletableDeferred<Any?>()
    val parent = SupervisorJob()

    suspend fun block(scope: CoroutineScope): Any? {
        hasRun = true
        if (fate == Fate.RETURNS) return 1
        if (fate == Fate.THROWS) throw error
        return gate.await()
    }
}

private class HandWritten(val trial: Trial) : suspend (CoroutineScope) -> Any? {
    override suspend fun invoke(scope: CoroutineScope): Any? = trial.block(scope)
}

private val builders =
    listOf("default", "lazy", "atomic", "undispatched", "scope", "supervisor", "same", "other", "timeout", "or-null")

private suspend fun CoroutineScope.build(builder: String, parent: Job, function: suspend CoroutineScope.() -> Any?): Any? =
    when (builder) {
        "default" -> async(parent, CoroutineStart.DEFAULT, function).await()
        "lazy" -> async(parent, CoroutineStart.LAZY, function).await()
        "atomic" -> async(parent, CoroutineStart.ATOMIC, function).await()
        "undispatched" -> async(parent, CoroutineStart.UNDISPATCHED, function).await()
        "scope" -> coroutineScope(function)
        "supervisor" -> supervisorScope(function)
        "same" -> withContext(loggingHandler("reported"), function)
        "other" -> withContext(queueDispatcher("other"), function)
        "timeout" -> withTimeout(1000, function)
        else -> withTimeoutOrNull(1000, function)
    }

/** The caller of async is not under `parent`, so that it sees how the new job ends. */
private fun inEachBuilder(fate: Fate, functionOf: (Trial) -> suspend (CoroutineScope) -> Any?) {
    val error = failure("error")
    for ((index, builder) in builders.withIndex()) {
        val trial = Trial(fate, error)
        val context = if (index < 4) timedScopeOf() else timedScopeOf(trial.parent)
        CaseScope(context).launch(start = CoroutineStart.UNDISPATCHED) {
            val result = runCatching { build(builder, trial.parent, functionOf(trial)) }
            if (trial.hasRun) logEnding(builder) { result.getOrThrow() } else logName(builder, "never-ran")
        }
        if (fate != Fate.IS_CANCELLED_AT_ONCE) runAll()
        if (fate >= Fate.IS_CANCELLED) {
            trial.parent.cancel()
            runAll()
        }
        trial.gate.complete(1)
        runAll()
        trial.parent.complete()
    }
}

// case: builder/functions/reference/returns
fun referenceReturns() = inEachBuilder(Fate.RETURNS) { it::block }

// case: builder/functions/reference/throws
fun referenceThrows() = inEachBuilder(Fate.THROWS) { it::block }

// case: builder/functions/reference/is-resumed
fun referenceIsResumed() = inEachBuilder(Fate.IS_RESUMED) { it::block }

// case: builder/functions/reference/is-cancelled
fun referenceIsCancelled() = inEachBuilder(Fate.IS_CANCELLED) { it::block }

// case: builder/functions/reference/is-cancelled-at-once
fun referenceIsCancelledAtOnce() = inEachBuilder(Fate.IS_CANCELLED_AT_ONCE) { it::block }

// case: builder/functions/hand-written/returns
fun handWrittenReturns() = inEachBuilder(Fate.RETURNS) { HandWritten(it) }

// case: builder/functions/hand-written/throws
fun handWrittenThrows() = inEachBuilder(Fate.THROWS) { HandWritten(it) }

// case: builder/functions/hand-written/is-resumed
fun handWrittenIsResumed() = inEachBuilder(Fate.IS_RESUMED) { HandWritten(it) }

// case: builder/functions/hand-written/is-cancelled
fun handWrittenIsCancelled() = inEachBuilder(Fate.IS_CANCELLED) { HandWritten(it) }

// case: builder/functions/hand-written/is-cancelled-at-once
fun handWrittenIsCancelledAtOnce() = inEachBuilder(Fate.IS_CANCELLED_AT_ONCE) { HandWritten(it) }

// needs: core context dispatchers jobs builders channels
package kcts.cases.channel.shared

import kcts.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

/** Values that a runtime could mistake for its own signals, and notes of those that arrive. */
class Trials {
    private val error = failure("error")
    private val job = named("job", Job())
    private var carrier: Any? = null
    private var tried = 0
    private var notes = ""
    private val failed: Any? = Channel<Any?>().tryReceive()
    private val results = listOf<Any?>(failed, closedResult(null), closedResult(error), successOf(failed))
    private val others = listOf<Any?>(Unit, error, cancellation("stop"), job)

    private fun closedResult(cause: Throwable?): Any? = Channel<Any?>().also { it.close(cause) }.tryReceive()

    private fun successOf(value: Any?): Any? = Channel<Any?>(1).also { it.trySend(value) }.tryReceive()

    /** The value of the running trial. One of the values is [carrier], a channel or a flow. */
    fun triedValue(carrier: Any): Any? {
        this.carrier = carrier
        return (results + others + listOf(carrier, null))[tried]
    }

    /** A ChannelResult has no identity, so that is asked what it holds. */
    private fun description(value: Any?): String = when {
        value !is ChannelResult<*> -> if (value != null && value === carrier) "carrier" else describe(value)
        value.isSuccess -> "success(${description(value.getOrThrow())})"
        !value.isClosed -> "failed"
        value.exceptionOrNull() == null -> "closed"
        else -> if (value.exceptionOrNull() === error) "closed(error)" else "closed(other)"
    }

    fun note(value: Any?) {
        notes += ",${description(value)}"
    }

    /** Notes the value of a result that should be a success. */
    fun noteHeld(result: ChannelResult<Any?>) {
        if (result.isSuccess) note(result.getOrThrow()) else notes += ",no-success"
    }

    fun tryFirst(count: Int, kind: String, trial: Trials.() -> Unit) {
        for (index in 0 until count) {
            tried = index
            trial()
            runAll()
        }
        job.complete()
        logName(kind, if (notes == "") "nothing" else notes.substring(1))
    }
}

/** Runs the trial, and then the queue, once for each value. Logs all that was noted as one event. */
fun tryEachValue(kind: String, trial: Trials.() -> Unit) = Trials().tryFirst(10, kind, trial)

fun tryEachButNull(kind: String, trial: Trials.() -> Unit) = Trials().tryFirst(9, kind, trial)

/** Runs the block here until it suspends. Only a failure is logged. */
fun starts(block: suspend () -> Unit): Job = CaseScope(scopeOf()).launch(start = CoroutineStart.UNDISPATCHED) { block() }

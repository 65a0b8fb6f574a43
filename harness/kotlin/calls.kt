// needs: core context dispatchers jobs builders
// Coroutines that a case starts in order to make a few calls. harness/include/case/calls.h has the details.
package kcts

import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.EmptyCoroutineContext
import kotlin.coroutines.resume
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart
import kotlinx.coroutines.Job
import kotlinx.coroutines.launch

/** Unlike CoroutineScope(context), it adds no job. */
class CaseScope(override val coroutineContext: CoroutineContext) : CoroutineScope

fun scopeOf(job: CoroutineContext = EmptyCoroutineContext): CoroutineContext =
    job + loggingHandler("reported") + queueDispatcher("queue")

/** Runs the block here until it suspends. Its outcome is logged, and goes no further. */
fun calls(kind: String, scope: CoroutineContext = scopeOf(), block: suspend CoroutineScope.() -> Any?): Job =
    CaseScope(scope).launch(start = CoroutineStart.UNDISPATCHED) { logEnding(kind) { block() } }

/** Resumes the continuation that has been parked longest, and runs the queue. */
fun proceed() {
    unpark().resume(Unit)
    runAll()
}

/** One event for each value, or `empty`. */
fun logList(kind: String, list: List<Any?>) {
    for (value in list) log(kind, value)
    if (list.size == 0) logName(kind, "empty")
}

/** Where it matters what happens, but not where or in which order: keeps the events. */
fun gatherEvents() = locked { caseState.isGathering = true }

/** Logs those, sorted. */
fun logGathered() = locked {
    caseState.isGathering = false
    for (event in caseState.gathered.sorted()) log(event)
}

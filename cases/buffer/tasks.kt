// needs: core context cancellable dispatchers delay jobs builders job-helpers flows channel-flows merged-flows timed-flows
@file:OptIn(ExperimentalCoroutinesApi::class, FlowPreview::class)

package kcts.cases.buffer.tasks

import kcts.*
import kotlin.coroutines.resume
import kotlin.time.Duration.Companion.milliseconds
import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

private fun logTasks(kind: String) {
    var tasks = 0
    while (runNext()) tasks++
    log(kind, tasks)
}

private fun logging(kind: String) = flow<Int> { log(kind) }

private fun collectWhenCancelled(vararg flows: Flow<Int>) {
    for (flow in flows) {
        calls("collect", timedScopeOf()) {
            currentCoroutineContext().cancel()
            flow.collect { log("got") }
        }
        runAll()
    }
}

// case: buffer/tasks/producers-that-start-although-cancelled
fun theseStart() = collectWhenCancelled(
    callbackFlow {
        log("callback-flow")
        awaitCancellation()
    },
    logging("buffer").buffer(1),
    logging("conflate").conflate(),
    logging("flow-on").flowOn(queueDispatcher("other")),
    logging("latest").transformLatest { emit(it) },
    logging("timeout").timeout(1.milliseconds),
)

// case: buffer/tasks/producers-that-do-not-start-if-cancelled
fun theseDoNot() {
    val source = logging("started")
    collectWhenCancelled(source.flatMapMerge(2) { source }, source.debounce(1), source.sample(1), source.combine(source) { a, _ -> a })
}

// case: buffer/tasks/cancelled-merge-launches-nothing
fun mergeLaunchesNothing() {
    val job = Job()
    job.cancel()
    merge(logging("first"), logging("second")).produceIn(CaseScope(scopeOf(job)))
    logTasks("tasks")
}

// case: buffer/tasks/collect-returns-without-a-dispatch
fun returnInPlace() {
    val source = flow<Int> { stall() }
    val flows = listOf(source.buffer(1), source.debounce(1), source.timeout(1.milliseconds), source.combine(flowOf<Int>()) { a, _ -> a })
    for (flow in flows) {
        calls("collect", timedScopeOf()) { flow.collect { log("got") } }
        runAll()
        unpark().resume(Unit)
        logTasks("tasks")
    }
}

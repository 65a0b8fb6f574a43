// needs: core context dispatchers jobs builders
package kcts.cases.builder.cancelledCaller

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun withEachJob(build: suspend CoroutineScope.(CoroutineContext, suspend CoroutineScope.() -> Unit) -> Unit) {
    fun callWith(kind: String, given: Job) {
        calls("caller") {
            cancel()
            build(given) {
                yield()
                log(kind)
            }
        }
        runAll()
        given.cancel()
    }
    callWith("under-job", Job())
    callWith("under-supervisor", SupervisorJob())
    val completing = Job()
    Job(completing)
    completing.complete()
    callWith("under-completing", completing)
}

// case: builder/cancelled-caller/with-a-given-job
fun withAGivenJob() = withEachJob { given, block -> withContext(given, block) }

// case: builder/cancelled-caller/with-a-given-job-and-element
fun withAGivenJobAndElement() = withEachJob { given, block -> withContext(given + element("element", CaseKey()), block) }

// case: builder/cancelled-caller/with-a-given-job-and-dispatcher
fun withAGivenJobAndDispatcher() = withEachJob { given, block -> withContext(given + queueDispatcher("other"), block) }

// case: builder/cancelled-caller/launches-under-a-given-job
fun launchesUnderAGivenJob() = withEachJob { given, block -> launch(given, block = block) }

// needs: core context dispatchers jobs deferred builders
package kcts.cases.job.refused

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.refusing.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: job/new/dispatcher-throws-inside-join
fun newDispatcherThrowsInsideJoin() {
    val job = refusedJob()
    startJoin(job)
    watch("cause", job)
}

// case: job/new/dispatcher-throws-inside-attach
fun newDispatcherThrowsInsideAttach() {
    val job = refusedJob()
    logOutcome("attach") { Job(job) }
    watch("cause", job)
    logOutcome("attach") { SupervisorJob(refusedJob()) }
    logOutcome("attach") { CompletableDeferred<Any?>(refusedJob()) }
}

// case: job/report/dispatchers-exception
fun reportDispatchersException() {
    val job = launchIn(RefusingDispatcher() + loggingHandler("reported"), CoroutineStart.UNDISPATCHED) {
        stayParked()
        yield()
    }
    unpark().resume(Unit)
    logJobState("job", job)
}

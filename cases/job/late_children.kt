// needs: core exceptions context dispatchers jobs deferred builders
package kcts.cases.job.lateChildren

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

/** Logs how many of the six are cancelled with the parent's failure as the cause. */
private fun addChildren(kind: String, parent: Job, error: Throwable) {
    val context = parent + queueDispatcher("queue")
    val children = listOf(
        Job(parent),
        SupervisorJob(parent),
        CompletableDeferred<Unit>(parent),
        launchIn(context, CoroutineStart.DEFAULT) {},
        launchIn(context, CoroutineStart.LAZY) {},
        asyncIn(context, CoroutineStart.UNDISPATCHED) {},
    )
    runAll()
    log(kind, children.map { original(causeOf(it)) }.count { it is CancellationException && it.cause === error })
    unpark().resume(Unit)
}

private fun underCompletable(kind: String, parent: CompletableJob) {
    val error = failure("error")
    asyncParked(parent)
    parent.completeExceptionally(error)
    addChildren(kind, parent, error)
}

// case: job/late-children/are-told-the-failure
fun areToldTheFailure() {
    underCompletable("job", Job())
    underCompletable("supervisor", SupervisorJob())
    val error = failure("error")
    val coroutine = asyncParked()
    asyncParked(coroutine)
    unpark().resumeWithException(error)
    addChildren("coroutine", coroutine, error)
}

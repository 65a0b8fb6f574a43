// needs: core context jobs builders job-helpers
@file:OptIn(DelicateCoroutinesApi::class, ExperimentalCoroutinesApi::class)

package kcts.cases.job.latecomers

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

private suspend fun parks(): Any? = suspendCoroutineUninterceptedOrReturn { park(it) }

private fun launchParked(context: CoroutineContext) =
    CaseScope(context).launch(start = CoroutineStart.UNDISPATCHED) { parks() }

// case: job/latecomers/failure-reaches-a-cancelling-parent
fun failureReachesACancellingParent() {
    val parent = named("parent", GlobalScope.async(start = CoroutineStart.UNDISPATCHED) { parks() })
    parent.cancel()
    val child = launchParked(parent + loggingHandler("reported"))
    log("its-parent", child.parent)
    unpark().resume(Unit)
    unpark().resumeWithException(failure("error"))
    log("cause", causeOf(parent))
}

// case: job/latecomers/too-late-for-a-parent-that-has-waited
fun tooLateForAParentThatHasWaited() {
    val parent = launchParked(CoroutineExceptionHandler { context, _ -> log("its-parent", launchParked(context.job).parent) })
    launchParked(parent)
    unpark().resumeWithException(failure("error"))
    unpark().resume(Unit)
    logJobState("parent", parent)
    unpark().resume(Unit)
}

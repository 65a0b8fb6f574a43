// needs: core threads cancellable jobs
package kcts.cases.race.looks

import kcts.*
import kcts.cases.race.shared.*
import kotlinx.coroutines.*

private fun Race.readFlags(isCompleted: () -> Boolean, isCancelled: () -> Boolean) {
    val completed = isCompleted()
    val cancelled = isCancelled()
    joinRival()
    log("completed", completed)
    log("cancelled", cancelled)
}

// case: race/look/job-flags-against-cancel
fun lookJobFlagsAgainstCancel() = race {
    val job = Job()
    val stop = cancellation("stop")
    startRival { job.cancel(stop) }
    readFlags({ job.isCompleted }, { job.isCancelled })
}

// case: race/look/continuation-flags-against-cancel
fun lookContinuationFlagsAgainstCancel() = race {
    logResult("start", startRacer { suspendCancellableCoroutine<Any?> { park(it) } })
    val continuation = unparkCancellable()
    val stop = cancellation("stop")
    startRival { continuation.cancel(stop) }
    readFlags({ continuation.isCompleted }, { continuation.isCancelled })
}

// case: race/look/children-against-a-childs-end
fun lookChildrenAgainstAChildsEnd() = race {
    val parent = Job()
    val leaving = named("leaving", Job(parent))
    named("staying", Job(parent))
    val stop = cancellation("stop")
    startRival { leaving.cancel(stop) }
    parent.children.forEach { log("child", it) }
    joinRival()
    parent.cancel(stop)
}

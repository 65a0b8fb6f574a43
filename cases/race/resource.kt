// needs: core context threads cancellable on-cancellation dispatchers jobs
package kcts.cases.race.resource

import kcts.*
import kcts.cases.race.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: race/resource/resume-against-job-cancel
fun resourceResumeAgainstJobCancel() = race {
    val job = Job()
    val stop = cancellation("stop")
    logResult("start", startRacer(job + queueDispatcher("queue")) { suspendCancellableCoroutine<Any?> { park(it) } })
    val continuation = unparkCancellable()
    startRival { job.cancel(stop) }
    continuation.resume(1) { cause, _, _ -> log("on-cancellation", cause) }
    runAll()
    joinRival()
    runAll()
}

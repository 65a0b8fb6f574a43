// needs: core safe context cancellable dispatchers jobs
package kcts.cases.cancellable.plain

import kcts.*
import kcts.cases.cancellable.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: cancellable/plain/suspend-coroutine-ignores-the-job
fun plainSuspendCoroutineIgnoresTheJob() {
    val job = Job()
    val context = job + queueDispatcher("queue")
    val plain = suspend { suspendCoroutine<Any?> { park(it) } }
    logResult("start") { plain.startCoroutineUninterceptedOrReturn(completion(context)) }
    insideBlock(context) { park(this) }
    job.cancel(cancellation("stop"))
    runAll()
    log("resume-both")
    unpark().resume("plain")
    unpark().resume("cancellable")
    runAll()
}

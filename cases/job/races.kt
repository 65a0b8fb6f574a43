// needs: core exceptions threads jobs builders
package kcts.cases.job.races

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: job/race/complete-and-attach
fun raceCompleteAndAttach() = race {
    val job = Job()
    startRival { job.complete() }
    val child = Job(job)
    joinRival()
    logJobState("job", job)
    logJobState("child", child)
    child.complete()
    logJobState("job", job)
}

// case: job/race/two-failures
fun raceTwoFailures() = race {
    val job = Job()
    repeat(2) { asyncParked(job) }
    val (ownBody, body) = List(2) { unpark() }
    val one = failure("one")
    val other = failure("other")
    startRival { body.resumeWithException(other) }
    ownBody.resumeWithException(one)
    joinRival()
    log("cause", causeOf(job))
    logSuppressed(causeOf(job))
}

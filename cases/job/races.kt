// needs: core exceptions threads jobs builders
package kcts.cases.job.races

import kcts.*
import kcts.cases.job.parked.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun rounds(round: () -> Unit) = repeat(100) {
    round()
    endRound()
}

/** Each thread waits here for the other. */
private fun meet(mine: String, theirs: String) {
    signal(mine)
    awaitSignal(theirs)
}

private fun race(one: () -> Unit, other: () -> Unit) {
    val first = spawn("thread1") {
        meet("one", "other")
        one()
    }
    val second = spawn("thread2") {
        meet("other", "one")
        other()
    }
    first.join()
    second.join()
}

// case: job/race/complete-and-fail
fun raceCompleteAndFail() = rounds {
    val job = Job()
    var completed = false
    var failed = false
    race({ completed = job.complete() }, { failed = job.completeExceptionally(failure("error")) })
    log("complete", completed)
    log("fail", failed)
    watch("cause", job)
}

// case: job/race/complete-and-install
fun raceCompleteAndInstall() = rounds {
    val job = Job()
    var calls = 0
    race({ job.complete() }, { job.invokeOnCompletion { calls++ } })
    log("calls", calls)
}

// case: job/race/complete-and-attach
fun raceCompleteAndAttach() = rounds {
    val job = Job()
    lateinit var child: CompletableJob
    race({ job.complete() }, { child = Job(job) })
    logJobState("job", job)
    logJobState("child", child)
    child.complete()
    logJobState("job", job)
}

// case: job/race/cancel-and-attach
fun raceCancelAndAttach() = rounds {
    val job = Job()
    lateinit var child: Job
    race({ job.cancel() }, { child = Job(job) })
    logJobState("job", job)
    logJobState("child", child)
}

// case: job/race/two-failures
fun raceTwoFailures() = rounds {
    val job = Job()
    repeat(2) { asyncParked(job) }
    val one = unpark()
    val other = unpark()
    race({ one.resumeWithException(failure("one")) }, { other.resumeWithException(failure("other")) })
    log("cause", causeOf(job))
    logSuppressed(causeOf(job))
}

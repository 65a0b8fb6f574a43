// needs: core create safe threads executors
package kcts.cases.dispatch.default

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlin.coroutines.intrinsics.*
import kotlinx.coroutines.*

// case: dispatch/default/resumes-on-the-pool
fun defaultResumesOnThePool() {
    val completion = signallingCompletion(Dispatchers.Default)
    logResult("start") { waitingBlock().startCoroutineUninterceptedOrReturn(completion) }
    unpark().resumeWithException(failure("error"))
    awaitSignal("done")
}

// case: dispatch/default/runs-two-at-once
fun defaultRunsTwoAtOnce() {
    suspend {
        startQuietly(Dispatchers.Default) {
            log("second")
            signal("second")
        }
        awaitSignal("second")
    }.startCoroutine(signallingCompletion(Dispatchers.Default))
    awaitSignal("done")
}

// case: dispatch/default/runs-each-task-once
fun defaultRunsEachTaskOnce() {
    val runs = IntArray(1000)
    var total = 0
    for (i in runs.indices) {
        startQuietly(Dispatchers.Default) {
            locked { runs[i]++ }
            if (locked { ++total } == runs.size) signal("done")
        }
    }
    awaitSignal("done")
    log("ran-once", locked { runs.count { it == 1 } })
}

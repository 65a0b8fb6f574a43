// needs: core create safe threads dispatchers
package kcts.cases.dispatch.threads

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun resumeOnThread1() = onThread("thread1") {
    unpark().resume("value")
    log("resumed")
}

// case: dispatch/threads/task-continues-where-it-is-run
fun threadsTaskContinuesWhereItIsRun() {
    startInPlace(queueDispatcher("queue"), waitingBlock())
    resumeOnThread1()
    onThread("thread2") { runAll() }
}

// case: dispatch/threads/unconfined-follows-the-resumer
fun threadsUnconfinedFollowsTheResumer() {
    startInPlace(Dispatchers.Unconfined, waitingBlock())
    resumeOnThread1()
}

// case: dispatch/threads/each-has-its-own-loop
fun threadsEachHasItsOwnLoop() = startQuietly(Dispatchers.Unconfined) {
    onThread("thread1") {
        startQuietly(Dispatchers.Unconfined) { log("inner") }
        log("started")
    }
    log("outer")
}

// needs: core create context threads jobs builders executors timers
package kcts.cases.dispatch.closing

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlinx.coroutines.*

// case: dispatch/single-thread/close-leaves-waiting-tasks-alone
fun singleThreadCloseLeavesWaitingTasksAlone() {
    val single = newSingleThreadContext("single")
    val job = Job()
    var closed = false
    var itsThread: Any? = null
    var ran = 0
    var onItsThread = 0
    startQuietly(job + single) {
        itsThread = threadId()
        signal("held")
        waitAtMost(500) { closed }
    }
    awaitSignal("held")
    repeat(70) {
        startQuietly(job + single) {
            locked { if (threadId() == itsThread) onItsThread++ }
            if (locked { ++ran } == 70) signal("done")
        }
    }
    single.close()
    single.close()
    locked { closed = true }
    awaitSignal("done")
    log("on-its-thread", onItsThread)
    logJobState("job", job)
    job.complete()
}

// case: dispatch/single-thread/launch-after-close
fun singleThreadLaunchAfterClose() {
    val single = newSingleThreadContext("single")
    single.close()
    val parent = Job()
    val scope = CoroutineScope(parent + CoroutineExceptionHandler { _, _ -> } + single)
    val child = runCatching { scope.launch { log("block") } }.getOrNull()
    if (child == null) {
        log("refused")
    } else {
        child.invokeOnCompletion { signal("done") }
        awaitSignal("done")
        logJobState("child", child)
        logJobState("parent", parent)
    }
    parent.complete()
}

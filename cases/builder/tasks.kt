// needs: core context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.tasks

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: builder/tasks/cancelled-launch-waits-for-its-turn
fun tasksCancelledLaunchWaitsForItsTurn() {
    val parent = cancelledJob()
    logDispatches()
    val job = GlobalScope.launch(contextWith(parent)) { logged("block") { "value" } }
    logJobState("job", job)
    runAll()
    logJobState("job", job)
}

// case: builder/tasks/cancelled-lazy-job-needs-none
fun tasksCancelledLazyJobNeedsNone() {
    logDispatches()
    val job = GlobalScope.launch(queueDispatcher("queue"), CoroutineStart.LAZY) { logged("block") { "value" } }
    stop(job)
    logJobState("job", job)
    log("start", job.start())
}

// case: builder/tasks/cancelled-with-context-waits-for-its-turn
fun tasksCancelledWithContextWaitsForItsTurn() {
    val caller = Job()
    logDispatches()
    enter(Scope.OTHER_DISPATCHER, contextWith(caller)) { "value" }
    stop(caller)
    logJobState("caller", caller)
    runAll()
}

// case: builder/tasks/one-back-after-the-last-child
fun tasksOneBackAfterTheLastChild() {
    logDispatches()
    enter(Scope.COROUTINE_SCOPE, queueDispatcher("queue")) {
        launch { logged("child") { "value" } }
        1
    }
    runAll()
}

// case: builder/tasks/one-there-and-one-back
fun tasksOneThereAndOneBack() {
    logDispatches()
    enter(Scope.OTHER_DISPATCHER, queueDispatcher("queue")) { "value" }
    runAll()
}

// case: builder/tasks/none-back-if-the-scope-is-over-at-once
fun tasksNoneBackIfTheScopeIsOverAtOnce() {
    val caller = cancelledJob()
    logDispatches()
    val added = NonCancellable + Dispatchers.Unconfined
    enterWith(added, contextWith(caller)) { "value" }
    enterWith(added, contextWith(caller)) { fails() }
}

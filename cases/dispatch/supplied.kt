// needs: core create safe dispatchers
package kcts.cases.dispatch.supplied

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun waitsThreeTimes(): suspend () -> Unit = {
    repeat(3) { logResult("got") { suspendCoroutine<Any?> { park(it) } } }
}

// case: dispatch/supplied/start-and-resume-wait-for-their-tasks
fun suppliedStartAndResumeWaitForTheirTasks() {
    waitingBlock().startCoroutine(completion(queueDispatcher("queue")))
    log("started")
    runAll()
    unpark().resume("value")
    log("resumed")
    runAll()
}

// case: dispatch/supplied/each-task-has-its-own-result
fun suppliedEachTaskHasItsOwnResult() {
    startInPlace(queueDispatcher("queue"), waitsThreeTimes())
    for (result in listOf(Result.success(1), Result.failure(failure("error")), Result.success(null))) {
        unpark().resumeWith(result)
        log("resumed")
        runAll()
    }
}

// case: dispatch/supplied/asked-at-each-resume
fun suppliedAskedAtEachResume() {
    var needed = false
    val dispatcher = KeepingDispatcher { needed }
    startInPlace(dispatcher, waitsThreeTimes())
    for (i in 1..3) {
        needed = i == 2
        unpark().resume(i)
        log("resumed")
        if (needed) dispatcher.task.run()
    }
}

// case: dispatch/supplied/runs-task-inside-dispatch
fun suppliedRunsTaskInsideDispatch() {
    val direct = object : CoroutineDispatcher() {
        override fun dispatch(context: CoroutineContext, block: Runnable) {
            log("dispatch")
            block.run()
        }
    }
    startInPlace(direct, waitingBlock())
    unpark().resume("value")
    log("resumed")
}

// case: dispatch/supplied/chooses-the-order
fun suppliedChoosesTheOrder() {
    val dispatcher = KeepingDispatcher { true }
    startQuietly(dispatcher) { log("first") }
    val first = dispatcher.task
    startQuietly(dispatcher) { log("second") }
    dispatcher.task.run()
    first.run()
}

// case: dispatch/supplied/one-task-runs-the-callers
fun suppliedOneTaskRunsTheCallers() {
    val dispatcher = KeepingDispatcher {
        log("asked")
        true
    }
    startInPlace(dispatcher) {
        val result = runCatching { waitingBlock()() }
        logResult("caller", result)
        result.getOrThrow()
    }
    unpark().resume("value")
    dispatcher.task.run()
}

// needs: core exceptions create context dispatchers jobs
package kcts.cases.dispatch.throwingCompletion

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun startWithThrowingCompletion(dispatcher: CoroutineDispatcher) {
    val context = CoroutineExceptionHandler { _, e -> log("reported-cause", e.cause) } + dispatcher
    val completion = Continuation<Unit>(context) { throw failure("error") }
    logOutcome("start") { suspend { log("block") }.startCoroutine(completion) }
}

// case: dispatch/throwing-completion/in-a-task
fun throwingCompletionInATask() {
    val dispatcher = KeepingDispatcher { true }
    startWithThrowingCompletion(dispatcher)
    logOutcome("task") { dispatcher.task.run() }
}

// case: dispatch/throwing-completion/unconfined
fun throwingCompletionUnconfined() {
    startWithThrowingCompletion(Dispatchers.Unconfined)
    startQuietly(Dispatchers.Unconfined) { log("next") }
}

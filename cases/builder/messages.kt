// needs: core exceptions context dispatchers jobs builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.messages

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun cancelAndLog(job: Job) {
    job.invokeOnCompletion { logMessage("message", it!!) }
    job.cancel()
}

// case: builder/messages/of-launch-and-async
fun messagesOfLaunchAndAsync() {
    val context = queueDispatcher("queue")
    for (start in listOf(CoroutineStart.DEFAULT, CoroutineStart.LAZY)) {
        cancelAndLog(GlobalScope.launch(context, start) { logged("block") { "value" } })
        cancelAndLog(GlobalScope.async(context, start) { logged("block") { "value" } })
        runAll()
    }
}

// case: builder/messages/of-scopes
fun messagesOfScopes() {
    for (scope in Scope.values()) {
        enter(scope, queueDispatcher("queue")) { cancelAndLog(coroutineContext.job) }
        runAll()
    }
}

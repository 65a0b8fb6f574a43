// needs: core context interception threads jobs executors blocking produce
@file:OptIn(ExperimentalCoroutinesApi::class)

package kcts.cases.produce.threads

import kcts.*
import kotlin.coroutines.ContinuationInterceptor
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*

// case: produce/threads/runs-on-default-without-a-dispatcher
fun runsOnDefaultWithoutADispatcher() {
    named("default", Dispatchers.Default)
    val parent = Job()
    CoroutineScope(parent).produce<Int> { log("dispatcher", coroutineContext[ContinuationInterceptor]) }
    parent.complete()
    runBlocking { parent.join() }
}

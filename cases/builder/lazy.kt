// needs: core context dispatchers jobs deferred builders
@file:OptIn(DelicateCoroutinesApi::class)

package kcts.cases.builder.lazy

import kcts.*
import kcts.cases.builder.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun lazyAsync(kind: String) =
    GlobalScope.async(queueDispatcher("queue"), CoroutineStart.LAZY) { logged(kind) { "value" } }

// case: builder/lazy/started-twice-runs-once
fun lazyStartedTwiceRunsOnce() {
    val job = lazyAsync("block")
    log("start", job.start())
    logJobState("job", job)
    log("start", job.start())
    runAll()
}

// case: builder/lazy/join-starts-it
fun lazyJoinStartsIt() {
    val job = GlobalScope.launch(queueDispatcher("queue"), CoroutineStart.LAZY) { logged("block") { "value" } }
    call("join", EmptyCoroutineContext) { job.join() }
    logJobState("job", job)
    runAll()
}

// case: builder/lazy/await-starts-it
fun lazyAwaitStartsIt() {
    val job = lazyAsync("block")
    callAwait(job)
    logJobState("job", job)
    runAll()
}

// case: builder/lazy/a-child-starts-it
fun lazyAChildStartsIt() {
    val parent = lazyAsync("parent")
    GlobalScope.launch(contextWith(parent)) { logged("child") { "value" } }
    logJobState("job", parent)
    runAll()
}

// needs: core context threads dispatchers jobs deferred builders blocking
package kcts.cases.job.threads

import kcts.*
import kcts.cases.job.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

private fun complete(deferred: CompletableDeferred<Any?>) = log("complete", deferred.complete("value"))

private fun unconfinedOnOtherThread(start: (Deferred<Any?>, CoroutineContext) -> Unit) {
    val deferred = CompletableDeferred<Any?>()
    start(deferred, Dispatchers.Unconfined)
    onThread("other") { complete(deferred) }
}

private fun inRunBlocking(wait: suspend (Deferred<Any?>) -> Any?) {
    val deferred = CompletableDeferred<Any?>()
    logResult("run-blocking") {
        runBlocking {
            launch { onThread("other") { complete(deferred) } }
            wait(deferred).also { log("continues") }
        }
    }
}

// case: job/join/unconfined-goes-on-where-the-job-ends
fun joinUnconfinedGoesOnWhereTheJobEnds() = unconfinedOnOtherThread(::startJoin)

// case: job/await/unconfined-goes-on-where-the-job-ends
fun awaitUnconfinedGoesOnWhereTheJobEnds() = unconfinedOnOtherThread(::startAwait)

// case: job/join/returns-to-the-blocked-thread
fun joinReturnsToTheBlockedThread() = inRunBlocking { it.join() }

// case: job/await/returns-to-the-blocked-thread
fun awaitReturnsToTheBlockedThread() = inRunBlocking { it.await() }

// needs: core context threads cancellable dispatchers delay timeouts jobs builders blocking timers
package kcts.cases.dispatch.blockingSharing

import kcts.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/blocking/nested-call-joins-outer-child
fun blockingNestedCallJoinsOuterChild() = runBlocking {
    val child = launch {
        delay(1)
        log("child")
    }
    runCatching { runBlocking { withTimeout(200) { child.join() } } }
    log("inner-ended")
}

// case: dispatch/blocking/each-thread-has-its-own-loop
fun blockingEachThreadHasItsOwnLoop() = runBlocking {
    launch { log("child") }
    onThread("thread1") {
        runBlocking {
            yield()
            log("inner")
        }
    }
    log("block")
}

// case: dispatch/blocking/unconfined-child-runs-at-once
fun blockingUnconfinedChildRunsAtOnce() = runBlocking {
    launch(Dispatchers.Unconfined) {
        log("before")
        stall()
        log("after")
    }
    log("started")
    unpark().resume(Unit)
    log("resumed")
}

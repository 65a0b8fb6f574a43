// needs: core context threads dispatchers jobs builders executors blocking job-helpers interruption
package kcts.cases.pool.interrupt

import kcts.*
import kotlinx.coroutines.*

// case: pool/interrupt/cancels-the-coroutine
fun cancelsTheCoroutine() {
    val thread = Thread.currentThread()
    logEnding("blocking") {
        runBlocking {
            try {
                thread.interrupt()
                awaitCancellation()
            } finally {
                log("cleanup")
            }
        }
    }
    log("interrupted", Thread.interrupted())
}

// case: pool/interrupt/waits-for-the-children
fun waitsForTheChildren() {
    val thread = Thread.currentThread()
    logEnding("blocking") {
        runBlocking {
            launch(start = CoroutineStart.UNDISPATCHED) {
                try {
                    awaitCancellation()
                } finally {
                    withContext(NonCancellable) {
                        yield()
                        log("child")
                        signal("ended")
                    }
                }
            }
            launch(Dispatchers.Default) { thread.interrupt() }
        }
    }
    log("interrupted", Thread.interrupted())
    awaitSignal("ended")
}

// case: pool/interrupt/reaches-another-dispatcher
fun reachesAnotherDispatcher() {
    val thread = Thread.currentThread()
    val outcome = runCatching {
        runBlocking(Dispatchers.Default) {
            try {
                thread.interrupt()
                awaitCancellation()
            } finally {
                log("cleanup")
                signal("ended")
            }
        }
    }
    Thread.interrupted()
    awaitSignal("ended")
    logEnding("blocking") { outcome.getOrThrow() }
}

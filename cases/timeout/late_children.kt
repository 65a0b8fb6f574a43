// needs: core context cancellable dispatchers delay timeouts jobs builders
package kcts.cases.timeout.lateChildren

import kcts.*
import kotlinx.coroutines.*

private suspend fun slowToEnd() {
    try {
        delay(100)
    } finally {
        withContext(NonCancellable) {
            delay(10)
            log("child-ends")
        }
    }
}

// case: timeout/late-children/are-cancelled-and-waited-for
fun areCancelledAndWaitedFor() {
    calls("call", timedScopeOf()) {
        withTimeout(10) {
            try {
                delay(100)
            } finally {
                launch { log("started") }
                launch(start = CoroutineStart.UNDISPATCHED) { slowToEnd() }
            }
        }
    }
    passUntil(30)
}

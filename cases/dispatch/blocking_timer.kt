// needs: core create context threads delay blocking timers
package kcts.cases.dispatch.blockingTimer

import kcts.*
import kcts.cases.dispatch.shared.*
import kotlin.coroutines.*
import kotlinx.coroutines.*

// case: dispatch/blocking/on-the-timer-thread
fun blockingOnTheTimerThread() {
    val firstThread = threadId()
    suspend {
        // A delay that ends before its caller has suspended returns on the same thread.
        while (threadId() == firstThread) delay(1)
        val blockedThread = threadId()
        runBlocking { threadId() == blockedThread }
    }.startCoroutine(signallingCompletion(EmptyCoroutineContext))
    awaitSignal("done")
}
